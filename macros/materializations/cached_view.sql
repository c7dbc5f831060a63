{# A view that names no catalog, so that it works in a renamed copy of the file. #}
{% materialization cached_view, default %}
    {% set stamp = model_stamp() %}
    {% if not stamp.is_current %}
        {% do begin_replacing('view') %}
        {% do write(compiled_code) %}
        {% call statement() %}
            create or replace view {{ this }} as
            {{ compiled_code | replace('"' ~ this.database ~ '".', '') }}
        {% endcall %}
    {% endif %}
    {% do return(conclude(stamp, 'view')) %}
{% endmaterialization %}
