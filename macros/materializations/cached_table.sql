{#
  A table that is built again only when its stamp changes. A model that calls
  `user_batches` is built a share of the users at a time.
#}
{% materialization cached_table, default, supported_languages=['sql', 'python'] %}
    {% set stamp = model_stamp() %}
    {% if not stamp.is_current %}
        {% do begin_replacing('table') %}
        {% if model.language == 'python' %}
            {% set facts = call_python('facts') %}
            {% do limit_engine_memory(facts.idle_sql_bytes) %}
            {% call statement('python', language='python') -%}
                {{ python_script(this, compiled_code) }}
            {%- endcall %}
            {% do call_python('failure') %}
            {% do limit_engine_memory(facts.sql_bytes) %}
        {% else %}
            {% do write(compiled_code) %}
            {% set batches = user_batch_count(compiled_code) %}
            {% for batch in range(batches) %}
                {% call statement() %}
                    {{ replace_table(this) if loop.first else 'insert into ' ~ this }}
                    {{ compiled_code if batches == 1 else fill_batch(
                        compiled_code, ['user_id % ' ~ batches ~ ' = ' ~ batch]
                    ) }}
                {% endcall %}
            {% endfor %}
        {% endif %}
    {% endif %}
    {% do return(conclude(stamp, 'table')) %}
{% endmaterialization %}
