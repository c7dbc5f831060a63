{# The reliability from which a social dimension is published. #}
{% macro least_reliability() -%}
    0.5
{%- endmacro %}
