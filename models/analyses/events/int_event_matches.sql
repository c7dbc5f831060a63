-- Each person's nearest controls. A cohort's candidates stand in a line, with alike
-- ones close together, and a person is compared only with the nearest in that line.
{% set controls, reach = 5, 150 %}

with

candidates as (select * from {{ ref('int_event_candidates') }}),

spreads as (
    select
        platform,
        study,
        {% for name in event_covariates() %}
            greatest(stddev_pop({{ name }}), 0.01) as {{ name }},
        {% endfor %}
        count(*) as candidates
    from candidates
    group by platform, study
),

line as (
    select
        *,
        sum(case when is_treated then 0 else 1 end) over (
            partition by cohort_id
            order by
                corrected_score is null,
                floor(actions / 0.7),
                floor(last_actions / 0.7),
                coalesce(centre, 0),
                {{ hash_key(['user_id', 'seed', 'cohort_id']) }}
            rows between unbounded preceding and current row
        ) as place
    from candidates
),

-- Each side carries its own columns. Joining them back in would let a planner pair
-- every person with every candidate of the cohort first.
reached as (
    select
        line.*,
        {% for name in event_covariates() %}
            spreads.{{ name }} as {{ name }}_spread,
        {% endfor %}
        {{ each_integer(
            'cast(place as bigint) - ' ~ (reach - 1), 'cast(place as bigint) + ' ~ reach
        ) }} as reached_place
    from line
    inner join
        spreads
        on line.platform = spreads.platform and line.study = spreads.study
    where line.is_treated
),

compared as (
    select
        person.cohort_id,
        person.user_id,
        other.user_id as control_id,
        person.seed,
        round(
            4 * (1 - coalesce({{ dot('person.direction', 'other.direction') }}, 0))
            {% for name, weight in event_covariates().items() %}
                + {{ weight }} * coalesce(pow(
                    (person.{{ name }} - other.{{ name }}) / person.{{ name }}_spread, 2
                ), 0)
            {% endfor %}
            + 0e0,
            4
        ) as distance
    from reached as person
    inner join line as other
        on person.cohort_id = other.cohort_id and person.reached_place = other.place
    where
        not other.is_treated
        and abs(person.actions - other.actions) < 0.7
        and abs(person.last_actions - other.last_actions) < 0.7
        and (person.corrected_score is null) = (other.corrected_score is null)
        and coalesce(abs(person.corrected_score - other.corrected_score), 0)
        < person.corrected_score_spread
)

select
    cohort_id,
    user_id,
    control_id,
    distance
from compared
qualify row_number() over (
    partition by cohort_id, user_id
    order by distance, {{ hash_key(['user_id', 'control_id', 'seed']) }}
) <= {{ controls }}
