{# What the models of event studies share. docs/studies.md gives the method. #}

{% macro event_outcomes() %}
    {% do return(['corrected_score', 'actions', 'active']) %}
{% endmacro %}


{# What people are matched on, and what each counts for in a distance. #}
{% macro event_covariates() %}
    {% do return({
        'actions': 2,
        'last_actions': 2,
        'active_days': 1,
        'active_windows': 1,
        'recency': 1,
        'tenure': 1,
        'corrected_score': 2,
        'centre': 1,
    }) %}
{% endmacro %}


{# A select with a row for each day of each window that meets a condition. #}
{% macro event_days(condition='true') -%}
    select
        *,
        {{ each_integer('first_day_id', 'last_day_id') }} as day_id
    from {{ ref('int_event_windows') }}
    where {{ condition }}
{%- endmacro %}
