-- The pairs that prediction may know: the actions before the cutoff or, on undated
-- data, all but a seeded fifth of the pairs.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_activity')) }}

with

periods as (select * from {{ ref('int_periods') }})

select
    activity.platform,
    activity.user_id,
    activity.community_id,
    {{ activity_sums('activity') }}
from {{ ref('stg_activity') }} as activity
inner join periods on activity.platform = periods.platform
where
    {{ in_batch('activity') }}
    and case
        when periods.holds_out_pairs
            then {{ hash_key(
                ['periods.seed', 'activity.user_id', 'activity.community_id']
            ) }} % 5 > 0
        else activity.month_id between 1 and periods.cutoff_id - 1
    end
group by activity.platform, activity.user_id, activity.community_id
