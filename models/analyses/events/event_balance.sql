-- How alike the matched people and their controls were before the event.
with

candidates as (select * from {{ ref('int_event_candidates') }}),

matches as (
    select
        *,
        1e0 / count(*) over (partition by cohort_id, user_id) as weight
    from {{ ref('int_event_matches') }}
),

weights as (
    select
        cohort_id,
        user_id,
        weight
    from matches
    union all
    select
        cohort_id,
        control_id as user_id,
        weight
    from matches
),

uses as (
    select
        cohort_id,
        user_id,
        sum(weight) as weight
    from weights
    group by cohort_id, user_id
),

measured as (
    {% for name in event_covariates() %}
        select
            candidates.platform,
            candidates.study,
            candidates.is_treated,
            uses.weight,
            '{{ name }}' as covariate,
            candidates.{{ name }} as value
        from candidates
        left join uses using (cohort_id, user_id)
        where candidates.{{ name }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

means as (
    select
        platform,
        study,
        covariate,
        {% for side, condition in [
            ('treated', 'is_treated'), ('control', 'not is_treated')
        ] %}
            sum(case when {{ condition }} then weight * value end)
            / sum(case when {{ condition }} then weight end) as {{ side }}_mean,
        {% endfor %}
        avg(case when not is_treated then value end) as pool_mean,
        avg(case when is_treated then value end) as people_mean,
        greatest(sqrt((
            var_pop(case when is_treated then value end)
            + var_pop(case when not is_treated then value end)
        ) / 2), 1e-3) as spread
    from measured
    group by platform, study, covariate
)

select
    platform,
    study,
    covariate,
    treated_mean,
    control_mean,
    (people_mean - pool_mean) / spread as unmatched_difference,
    (treated_mean - control_mean) / spread as difference
from means
where treated_mean is not null and control_mean is not null
