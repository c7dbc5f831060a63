{{ config(materialized='view') }}

select
    activity.platform,
    users.user_name,
    communities.community,
    {{ month_date('activity.month_id') }} as month,
    activity.actions
from {{ portable(ref('stg_activity')) }} as activity
inner join {{ portable(ref('int_users')) }} as users
    on activity.user_id = users.user_id
inner join {{ portable(ref('int_communities')) }} as communities
    on activity.community_id = communities.community_id
