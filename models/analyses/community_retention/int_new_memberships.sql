-- Pairs first seen after the cutoff, of users with a prior score: for how many periods
-- running each was active from its first, and whether that can be told.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_activity')) }}

with

-- The periods from which a pair would be followed into a hole in its community's
-- data, or that come just after one, when old members look new.
blocked as (
    select distinct
        holes.community_id,
        starts.period_number
    from {{ ref('int_holes') }} as holes
    inner join {{ ref('int_timeline') }} as holed
        on
            holes.platform = holed.platform
            and holes.first_day_id <= holed.last_day_id
            and holes.last_day_id >= holed.first_day_id
    inner join {{ ref('int_periods') }} as periods on holes.platform = periods.platform
    inner join {{ ref('int_timeline') }} as starts
        on
            holed.platform = starts.platform
            and holed.period_number - starts.period_number
            between -1 and periods.community_retention_periods - 1
    where holes.community_id is not null
),

joined as (
    select
        activity.platform,
        activity.user_id,
        activity.community_id,
        min(activity.period_number) as period_number
    from {{ ref('int_period_activity') }} as activity
    where
        activity.user_id in (
            select scores.user_id from {{ ref('int_prior_scores') }} as scores
        )
        and {{ in_batch('activity') }}
    group by activity.platform, activity.user_id, activity.community_id
    having min(activity.period_number) >= 0
),

-- One more than a number with a bit for each active period. Its lowest bit marks the
-- first period without an action.
followed as (
    select
        joined.platform,
        joined.user_id,
        joined.community_id,
        joined.period_number,
        1 + cast(sum(pow(2, activity.period_number - joined.period_number)) as bigint)
            as bits
    from joined
    inner join {{ ref('int_period_activity') }} as activity
        on
            joined.user_id = activity.user_id
            and joined.community_id = activity.community_id
    where
        activity.period_number between 0 and joined.period_number + 35
        and {{ in_batch('activity') }}
    group by joined.platform, joined.user_id, joined.community_id, joined.period_number
)

select
    followed.platform,
    followed.user_id,
    followed.community_id,
    cast(round(log2(followed.bits & (0 - followed.bits))) as int) as periods_running,
    timeline.is_follow_up and undated.user_id is null as is_new,
    case
        when undated.user_id is not null then 'has undated actions'
        when not timeline.can_be_followed then 'too few whole periods follow'
        when blocked.community_id is not null then 'community missing'
        else 'measured'
    end as status
from followed
inner join {{ ref('int_timeline') }} as timeline
    on
        followed.platform = timeline.platform
        and followed.period_number = timeline.period_number
left join blocked
    on
        followed.community_id = blocked.community_id
        and followed.period_number = blocked.period_number
left join {{ ref('stg_pairs') }} as undated
    on
        followed.user_id = undated.user_id
        and followed.community_id = undated.community_id
        and undated.has_undated
