-- What was known before the event about each person, and about each user of their
-- cohort's pool. Only those who were active in the windows before it have a row.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('int_actions')) }}
{% set vectors = ref('int_whole_vectors') %}

with

days as (
    {{ event_days("period = 'before'") }}
),

cohorts as (
    select distinct
        platform,
        study,
        cohort_id,
        event_day_id,
        seed
    from {{ ref('int_event_windows') }}
),

of_people as (
    select
        activity.*,
        days.study,
        days.cohort_id,
        days.window_number,
        days.is_last_before
    from {{ ref('int_event_activity') }} as activity
    inner join {{ ref('int_event_people') }} as people
        on activity.user_id = people.user_id
    inner join
        days
        on people.cohort_id = days.cohort_id and activity.day_id = days.day_id
),

before_event as (
    select
        activity.*,
        days.study,
        days.cohort_id,
        days.window_number,
        days.is_last_before
    from {{ ref('int_event_activity') }} as activity
    inner join days
        on activity.platform = days.platform and activity.day_id = days.day_id
    where activity.draw < days.pool_share and {{ in_batch('activity') }}

    union all

    select * from of_people
    where {{ in_batch('of_people') }}
),

habits as (
    select
        cohort_id,
        user_id,
        max(draw) is null as is_treated,
        sum(actions) as actions,
        sum(case when is_last_before then actions else 0 end) as last_actions,
        count(distinct day_id) as active_days,
        count(distinct window_number) as active_windows,
        max(day_id) as last_day_id
    from before_event
    group by cohort_id, user_id
),

arrivals as (
    select
        pairs.user_id,
        {{ day_id(month_date('min(pairs.first_month_id)')) }} as day_id
    from {{ ref('stg_pairs') }} as pairs
    where pairs.user_id in (select habits.user_id from habits)
    group by pairs.user_id
),

memberships as (
    select
        platform,
        cohort_id,
        user_id,
        community_id,
        sum(actions) as actions,
        sum(weight) as weight,
        sum(square_weight) as square_weight
    from before_event
    group by platform, cohort_id, user_id, community_id
),

scores as ({{ score_groups('memberships', ['cohort_id', 'user_id']) }}),

members as (
    select
        memberships.cohort_id,
        memberships.user_id,
        memberships.weight,
        vectors.vector_id
    from memberships
    inner join
        {{ vectors }} as vectors
        on memberships.community_id = vectors.community_id
    where memberships.weight > 0
),

centres as ({{ sum_directions('members', vectors, ['cohort_id', 'user_id']) }}),

-- In the centre of a study, each of its people counts once.
study_shares as (
    select
        of_people.platform,
        of_people.study,
        vectors.vector_id,
        of_people.weight / sum(of_people.weight)
            over (partition by of_people.cohort_id, of_people.user_id) as weight
    from of_people
    inner join {{ vectors }} as vectors on of_people.community_id = vectors.community_id
    where of_people.weight > 0
),

study_members as (
    select
        platform,
        study,
        vector_id,
        sum(weight) as weight
    from study_shares
    group by platform, study, vector_id
),

study_centres as ({{ sum_directions('study_members', vectors, ['platform', 'study']) }})

select
    cohorts.platform,
    cohorts.study,
    cohorts.seed,
    habits.cohort_id,
    habits.user_id,
    habits.is_treated,
    ln(habits.actions) as actions,
    ln(1 + habits.last_actions) as last_actions,
    ln(habits.active_days) as active_days,
    1e0 * habits.active_windows as active_windows,
    ln(cohorts.event_day_id - habits.last_day_id) as recency,
    ln(cohorts.event_day_id - arrivals.day_id) as tenure,
    scores.corrected_score,
    round({{ dot('centres.direction', 'study_centres.direction') }}, 4) as centre,
    centres.direction
from habits
inner join cohorts on habits.cohort_id = cohorts.cohort_id
inner join arrivals on habits.user_id = arrivals.user_id
left join scores
    on habits.cohort_id = scores.cohort_id and habits.user_id = scores.user_id
left join centres
    on habits.cohort_id = centres.cohort_id and habits.user_id = centres.user_id
left join study_centres
    on cohorts.platform = study_centres.platform and cohorts.study = study_centres.study
