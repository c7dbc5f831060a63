{{ config(materialized='cached_view') }}

select
    pairs.platform,
    users.user_name,
    communities.community,
    pairs.actions,
    pairs.user_id
from {{ ref('int_pairs') }} as pairs
inner join {{ ref('int_users') }} as users on pairs.user_id = users.user_id
inner join {{ ref('int_communities') }} as communities
    on pairs.community_id = communities.community_id
