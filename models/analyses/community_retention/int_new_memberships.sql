-- Pairs first seen after the cutoff whose first six months can all be observed,
-- with a bit set in `month_bits` for each of those in which they were active.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_activity')) }}

with

-- The months in which a window would run into a gap in its community's data, or
-- would start just after one, when old members look new.
blocked as (
    select distinct
        months.community_id,
        months.month_id - steps.step as month_id
    from {{ ref('int_community_months') }} as months
    cross join (values (-1), (0), (1), (2), (3), (4), (5)) as steps (step)
    where months.is_missing
),

joined as (
    select
        pairs.platform,
        pairs.user_id,
        pairs.community_id,
        pairs.first_month_id
    from {{ ref('stg_pairs') }} as pairs
    inner join {{ ref('int_ready') }} as ready
        on pairs.platform = ready.platform and ready.analysis = 'community_retention'
    inner join {{ ref('int_follow_up') }} as later
        on pairs.platform = later.platform and pairs.first_month_id = later.month_id
    inner join {{ ref('int_user_histories') }} as histories
        on pairs.user_id = histories.user_id
    left join blocked
        on
            pairs.community_id = blocked.community_id
            and pairs.first_month_id = blocked.month_id
    where
        later.starts_six_months
        and blocked.community_id is null
        and not pairs.has_undated
        and {{ in_batch('pairs') }}
)

select
    joined.platform,
    joined.user_id,
    joined.community_id,
    cast(sum(pow(2, activity.month_id - joined.first_month_id)) as int)
        as month_bits
from joined
inner join {{ ref('stg_activity') }} as activity
    on
        joined.user_id = activity.user_id
        and joined.community_id = activity.community_id
where activity.month_id <= joined.first_month_id + 5 and {{ in_batch('activity') }}
group by joined.platform, joined.user_id, joined.community_id
