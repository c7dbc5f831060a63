{# A Python model runs in dbt's own process, where the adapter stores its result. #}
{% macro py_write_table(compiled_code, target_relation) %}
{{ compiled_code }}
{% endmacro %}
