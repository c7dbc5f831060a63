{# Calls a function of gs_warehouse.bridge. A user's mistake stops the node. #}
{% macro call_python(name, arguments={}) %}
    {% set reply = fromjson(
        adapter.dispatch('python_reply')(name, toyaml(arguments))
    ) %}
    {% if 'error' in reply %}
        {% do exceptions.raise_database_error(reply.error) %}
    {% endif %}
    {% do return(reply.value) %}
{% endmacro %}


{% macro duckdb__python_reply(name, arguments) %}
    {% do return(run_query(
        'select gs_call(' ~ literal(name) ~ ', ' ~ literal(arguments) ~ ')'
    )[0][0]) %}
{% endmacro %}
