{# What a record counts for in a score: its actions, unless it has a weight. #}
{% macro weight(records) -%}
    coalesce({{ records }}.weight, cast({{ records }}.actions as double))
{%- endmacro %}


{#
  Aggregates of records: their `weight`, and `square_weight`, the sum of the squared
  weights of single actions. A record shares its weight equally among its actions.
#}
{% macro weight_sums(records) -%}
    sum({{ gs_warehouse.weight(records) }}) as weight,
    sum(coalesce(
        {{ records }}.weight * {{ records }}.weight / {{ records }}.actions,
        cast({{ records }}.actions as double)
    )) as square_weight
{%- endmacro %}


{# Aggregates that add rows of stg_activity up. #}
{% macro activity_sums(activity) -%}
    cast(sum({{ activity }}.actions) as bigint) as actions,
    cast(sum({{ activity }}.stars) as bigint) as stars,
    sum({{ activity }}.weight) as weight,
    sum({{ activity }}.square_weight) as square_weight
{%- endmacro %}
