{# Calls a function of gs_warehouse.runtime.bridge. A user's mistake stops the node. #}
{% macro call_python(name, arguments={}) %}
    {% set reply = fromjson(
        adapter.dispatch('python_reply', 'gs_warehouse')(name, toyaml(arguments))
    ) %}
    {% if 'error' in reply %}
        {% do exceptions.raise_database_error(reply.error) %}
    {% endif %}
    {% do return(reply.value) %}
{% endmacro %}


{% macro duckdb__python_reply(name, arguments) %}
    {% if 'gs_warehouse.plugin' not in target.plugins | string %}
        {% do exceptions.raise_database_error(
            'gs_warehouse needs its plugin. Add to this target in profiles.yml: '
            ~ 'plugins: [{module: gs_warehouse.plugin}]'
        ) %}
    {% endif %}
    {% do return(run_query(
        'select gs_call(' ~ literal(name) ~ ', ' ~ literal(arguments) ~ ')'
    )[0][0]) %}
{% endmacro %}
