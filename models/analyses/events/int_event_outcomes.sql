-- The outcomes of matched people and their controls in each span, which is a window or
-- a whole period (window number 0), beside those of the whole period before the event.
--
-- A day's actions resemble each other, so fewer days give a higher score. Both scores
-- therefore rest on the same number of days, drawn at random from the side with more.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('int_actions')) }}
{% set span = 'cohort_id, user_id, period, window_number' %}

with

matched as (
    select
        cohort_id,
        user_id
    from {{ ref('int_event_matches') }}
    union distinct
    select
        cohort_id,
        control_id as user_id
    from {{ ref('int_event_matches') }}
),

units as (
    select * from matched
    where {{ in_batch('matched') }}
),

activity as (
    select activity.*
    from {{ ref('int_event_activity') }} as activity
    where activity.user_id in (select units.user_id from units)
),

calendar as (
    select
        days.cohort_id,
        days.seed,
        days.day_id,
        days.period,
        days.window_number as single,
        days.window_number * copies.is_single as window_number
    from ({{ event_days() }}) as days
    cross join (values (0), (1)) as copies (is_single)
),

lengths as (
    select
        cohort_id,
        period,
        window_number,
        count(distinct single) as windows
    from calendar
    group by cohort_id, period, window_number
),

daily as (
    select
        user_id,
        day_id,
        sum(actions) as actions
    from activity
    group by user_id, day_id
),

days as (
    select
        calendar.*,
        daily.user_id,
        daily.actions,
        row_number() over (
            partition by
                units.cohort_id, units.user_id, calendar.period, calendar.window_number
            order by {{ hash_key(['daily.user_id', 'daily.day_id', 'calendar.seed']) }}
        ) as place
    from daily
    inner join units on daily.user_id = units.user_id
    inner join calendar
        on units.cohort_id = calendar.cohort_id and daily.day_id = calendar.day_id
),

counted as (
    select
        {{ span }},
        count(*) as days,
        sum(actions) as actions,
        count(distinct single) as active_windows
    from days
    group by {{ span }}
),

totals as (
    select
        {{ span }},
        coalesce(counted.days, 0) as days,
        1e0 * coalesce(counted.actions, 0) / lengths.windows as actions,
        1e0 * coalesce(counted.active_windows, 0) / lengths.windows as active
    from units
    inner join lengths using (cohort_id)
    left join counted using ({{ span }})
),

spans as (
    select
        totals.*,
        baseline.actions as actions_before,
        baseline.active as active_before,
        least(totals.days, baseline.days) as shared_days
    from totals
    inner join totals as baseline
        on totals.cohort_id = baseline.cohort_id and totals.user_id = baseline.user_id
    where
        baseline.period = 'before'
        and baseline.window_number = 0
        and (totals.period != 'before' or totals.window_number != 0)
),

drawn as (
    {% for is_before, period, number in [
        ('false', 'spans.period', 'spans.window_number'), ('true', "'before'", 0)
    ] %}
        select
            spans.cohort_id,
            spans.user_id,
            spans.period,
            spans.window_number,
            {{ is_before }} as is_before,
            days.day_id
        from spans
        inner join days
            on
                spans.cohort_id = days.cohort_id
                and spans.user_id = days.user_id
                and days.period = {{ period }}
                and days.window_number = {{ number }}
        where days.place <= spans.shared_days
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

memberships as (
    select
        activity.platform,
        {{ span }},
        drawn.is_before,
        activity.community_id,
        sum(activity.actions) as actions,
        sum(activity.weight) as weight,
        sum(activity.square_weight) as square_weight
    from drawn
    inner join activity using (user_id, day_id)
    group by activity.platform, {{ span }}, drawn.is_before, activity.community_id
),

scores as ({{ score_groups('memberships', span.split(', ') + ['is_before']) }}),

both_scores as (
    select
        {{ span }},
        max(case when not is_before then corrected_score end) as corrected_score,
        max(case when is_before then corrected_score end) as corrected_score_before
    from scores
    group by {{ span }}
    having count(corrected_score) = 2
)

select
    {{ span }},
    spans.actions,
    spans.actions_before,
    spans.active,
    spans.active_before,
    both_scores.corrected_score,
    both_scores.corrected_score_before
from spans
left join both_scores using ({{ span }})
