-- For each user scored before the cutoff: their covariates, from before it, and
-- their activity after it.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_activity')) }}

with

-- Someone whose community is missing at the end would look as if they had left.
vanished as (
    select distinct holes.community_id
    from {{ ref('int_holes') }} as holes
    inner join {{ ref('int_timeline') }} as timeline
        on
            holes.platform = timeline.platform
            and holes.first_day_id <= timeline.last_day_id
            and holes.last_day_id >= timeline.first_day_id
    where timeline.is_final and holes.community_id is not null
),

user_periods as (
    select
        activity.platform,
        activity.user_id,
        activity.period_number,
        sum(activity.actions) as actions,
        count(vanished.community_id) > 0 as uses_vanished
    from {{ ref('int_period_activity') }} as activity
    left join vanished on activity.community_id = vanished.community_id
    where
        activity.user_id in (
            select scores.user_id from {{ ref('int_prior_scores') }} as scores
        )
        and {{ in_batch('activity') }}
    group by activity.platform, activity.user_id, activity.period_number
),

histories as (
    select
        platform,
        user_periods.user_id,
        count(case when period_number < 0 then 1 end) as active_periods,
        min(case when period_number < 0 then -period_number end)
            as periods_since_active,
        cast(
            sum(case when timeline.is_follow_up then user_periods.actions else 0 end)
            as bigint
        ) as later_actions,
        max(timeline.is_final) as is_active_at_end,
        case
            when not max(timeline.is_recent) then 'not recently active'
            when max(timeline.is_recent and user_periods.uses_vanished)
                then 'community missing'
            else 'measured'
        end as status
    from user_periods
    inner join {{ ref('int_timeline') }} as timeline using (platform, period_number)
    group by platform, user_periods.user_id
)

select
    platform,
    user_id,
    active_periods,
    periods_since_active,
    later_actions,
    status,
    case when status = 'measured' then is_active_at_end end as stayed,
    1000 * least(periods_since_active, 6)
    + {{ tenure_bin('active_periods') }} as stratum
from histories
