-- The difference in differences between each window or period and the period before
-- the event. A person's controls share a weight of 1. The variance is clustered both
-- by person and by control, since a control can serve several people.
{% set contrast = 'platform, study, outcome, period, window_number' %}

with

cohorts as (
    select distinct
        platform,
        study,
        cohort_id
    from {{ ref('int_event_windows') }}
),

changes as (
    {% for outcome in event_outcomes() %}
        select
            cohort_id,
            user_id,
            period,
            window_number,
            '{{ outcome }}' as outcome,
            {{ outcome }} as value,
            {{ outcome }} - {{ outcome }}_before as change
        from {{ ref('int_event_outcomes') }}
        where {{ outcome }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

paired as (
    select
        cohorts.platform,
        cohorts.study,
        person.outcome,
        person.period,
        person.window_number,
        matches.user_id,
        matches.control_id,
        person.value as treated_value,
        other.value as control_value,
        person.change as treated_change,
        other.change as control_change,
        1e0 / count(*) over (
            partition by
                person.cohort_id,
                person.user_id,
                person.outcome,
                person.period,
                person.window_number
        ) as weight
    from {{ ref('int_event_matches') }} as matches
    inner join cohorts on matches.cohort_id = cohorts.cohort_id
    inner join changes as person
        on matches.cohort_id = person.cohort_id and matches.user_id = person.user_id
    inner join changes as other
        on
            matches.cohort_id = other.cohort_id
            and matches.control_id = other.user_id
            and person.outcome = other.outcome
            and person.period = other.period
            and person.window_number = other.window_number
),

means as (
    select
        {{ contrast }},
        {% for side in ['treated', 'control'] %}
            sum(weight * {{ side }}_value) / sum(weight) as {{ side }}_mean,
            sum(weight * ({{ side }}_value - {{ side }}_change)) / sum(weight)
                as {{ side }}_before,
        {% endfor %}
        sum(weight * (treated_change - control_change)) / sum(weight) as effect
    from paired
    group by {{ contrast }}
),

residuals as (
    select
        {{ contrast }},
        paired.user_id,
        paired.control_id,
        paired.weight,
        paired.weight * (paired.treated_change - paired.control_change - means.effect)
            as residual
    from paired
    inner join means using ({{ contrast }})
),

by_person as (
    select
        {{ contrast }},
        count(*) as treated,
        sum(residual * residual) as squares
    from (
        select {{ contrast }}, sum(residual) as residual
        from residuals
        group by {{ contrast }}, user_id
    ) as people
    group by {{ contrast }}
),

by_control as (
    select
        {{ contrast }},
        count(*) as controls,
        pow(sum(weight), 2) / sum(weight * weight) as effective_controls,
        greatest(sum(residual * residual - squares), 0) as shared
    from (
        select
            {{ contrast }},
            sum(weight) as weight,
            sum(residual) as residual,
            sum(residual * residual) as squares
        from residuals
        group by {{ contrast }}, control_id
    ) as used
    group by {{ contrast }}
),

sized as (
    select
        means.*,
        by_person.treated,
        by_person.squares,
        by_control.controls,
        by_control.effective_controls,
        by_control.shared,
        least(by_person.treated, by_control.effective_controls) - 1 as degrees
    from means
    inner join by_person using ({{ contrast }})
    inner join by_control using ({{ contrast }})
)

select
    {{ contrast }},
    treated,
    controls,
    effective_controls,
    treated_before,
    treated_mean,
    control_before,
    control_mean,
    effect,
    {{ t('degrees') }}
    * sqrt((squares + shared) * (1 + 1 / nullif(degrees, 0)))
    / treated
        as margin
from sized
