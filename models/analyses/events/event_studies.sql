-- What became of everyone who was named in each study, and of their controls.
with

matches as (
    select
        *,
        1e0 / count(*) over (partition by cohort_id, user_id) as weight
    from {{ ref('int_event_matches') }}
),

fates as (
    select
        later.cohort_id,
        later.user_id,
        case
            when later.active = 0 then 'left_after'
            when candidates.corrected_score is null then 'unscored_before'
            when later.corrected_score is null then 'fell_below'
            else 'scored'
        end as fate
    from {{ ref('int_event_outcomes') }} as later
    inner join {{ ref('int_event_candidates') }} as candidates
        on later.cohort_id = candidates.cohort_id and later.user_id = candidates.user_id
    where later.period = 'after' and later.window_number = 0
),

followed as (select distinct cohort_id from {{ ref('int_event_windows') }}),

{% set kinds = ['left_after', 'unscored_before', 'fell_below', 'scored'] %}

controls as (
    select
        {% for fate in kinds %}
            sum(case when fates.fate = '{{ fate }}' then matches.weight else 0 end)
                as {{ fate }},
        {% endfor %}
        matches.cohort_id,
        matches.user_id
    from matches
    inner join fates
        on matches.cohort_id = fates.cohort_id and matches.control_id = fates.user_id
    group by matches.cohort_id, matches.user_id
)

select
    people.platform,
    people.study,
    max(people.window_days) as window_days,
    max(people.windows) as windows,
    count(*) as people,
    count(case when people.user_id is null then 1 end) as unknown,
    count(case when followed.cohort_id is null then people.user_id end) as outside_data,
    count(case when followed.cohort_id is not null then people.user_id end)
    - count(candidates.user_id) as inactive_before,
    count(candidates.user_id) - count(fates.fate) as unmatched,
    {% for fate in kinds %}
        count(case when fates.fate = '{{ fate }}' then 1 end) as {{ fate }},
        coalesce(sum(controls.{{ fate }}), 0) as control_{{ fate }},
    {% endfor %}
    count(fates.fate) as matched
from {{ ref('int_event_people') }} as people
left join followed on people.cohort_id = followed.cohort_id
{% for name, relation in [
    ('candidates', ref('int_event_candidates')),
    ('fates', 'fates'),
    ('controls', 'controls'),
] %}
    left join {{ relation }} as {{ name }}
        on
            people.cohort_id = {{ name }}.cohort_id
            and people.user_id = {{ name }}.user_id
{% endfor %}
group by people.platform, people.study
