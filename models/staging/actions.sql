{{ config(materialized='view') }}

select
    actions.platform,
    users.user_name,
    communities.community,
    {{ utc_timestamp('actions.epoch') }} as time,
    actions.kind,
    actions.context,
    actions.actions,
    {{ weight('actions') }} as weight
from {{ portable(ref('int_actions')) }} as actions
inner join {{ portable(ref('int_users')) }} as users on actions.user_id = users.user_id
inner join {{ portable(ref('int_community_aliases')) }} as aliases
    on {{ is_alias_of('aliases', 'actions') }}
inner join {{ portable(ref('int_communities')) }} as communities
    on aliases.community_id = communities.community_id
