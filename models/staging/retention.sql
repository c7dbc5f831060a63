{{ config(materialized='view') }}

select
    pairs.platform,
    users.user_name,
    communities.community,
    {{ month_date('pairs.first_month_id') }} as first_month,
    {{ month_date('pairs.last_month_id') }} as last_month,
    pairs.active_months
from {{ portable(ref('stg_pairs')) }} as pairs
inner join {{ portable(ref('int_users')) }} as users
    on pairs.user_id = users.user_id
inner join {{ portable(ref('int_communities')) }} as communities
    on pairs.community_id = communities.community_id
