-- One row per user and community, on integer keys: their activity, and its span.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_activity')) }}

select
    activity.platform,
    activity.user_id,
    activity.community_id,
    {{ activity_sums('activity') }},
    min(nullif(activity.month_id, 0)) as first_month_id,
    max(nullif(activity.month_id, 0)) as last_month_id,
    count(nullif(activity.month_id, 0)) as active_months,
    min(activity.month_id) = 0 as has_undated
from {{ ref('stg_activity') }} as activity
where {{ in_batch('activity') }}
group by activity.platform, activity.user_id, activity.community_id
-- In this order, looking up one user reads one block.
order by activity.user_id
