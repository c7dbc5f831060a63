{# Mid-rank percentile, 0 to 100: the share below, plus half of the share equal. #}
{% macro percentile(value, within) -%}
    {%- set window = 'partition by ' ~ within | join(', ') -%}
    50e0 * (
        rank() over ({{ window }} order by {{ value }}) - 1
        + count(*) over ({{ window }} order by {{ value }})
    ) / count(*) over ({{ window }})
{%- endmacro %}

{# Which of `groups` equal parts a percentile falls in, counting from 1. #}
{% macro percentile_group(percentile, groups) -%}
    cast(floor({{ percentile }} / {{ 100 / groups }}) + 1 as int)
{%- endmacro %}
