{% macro create_adhoc_macros() %}select 1{% endmacro %}
