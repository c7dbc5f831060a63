-- The pairs that prediction may know: the actions before the cutoff or, on undated
-- data, all but a seeded fifth of the pairs.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_activity')) }}

select
    activity.platform,
    activity.user_id,
    activity.community_id,
    {{ activity_sums('activity') }}
from {{ ref('int_period_activity') }} as activity
where activity.period_number < 0 and {{ in_batch('activity') }}
group by activity.platform, activity.user_id, activity.community_id

union all

select
    pairs.platform,
    pairs.user_id,
    pairs.community_id,
    pairs.actions,
    pairs.stars,
    pairs.weight,
    pairs.square_weight
from {{ ref('stg_pairs') }} as pairs
inner join {{ ref('int_periods') }} as periods on pairs.platform = periods.platform
where
    periods.holds_out_pairs
    and case
        when periods.holds_out_pairs
            then {{ hash_key(['periods.seed', 'pairs.user_id', 'pairs.community_id']) }}
    end % 5 > 0
    and {{ in_batch('pairs') }}
