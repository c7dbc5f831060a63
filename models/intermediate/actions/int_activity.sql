-- Actions per user, community and month, on integer keys.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_activity_plan')) }}

select
    actions.platform,
    actions.month_id,
    actions.user_id,
    aliases.community_id,
    cast(sum(actions.actions) as bigint) as actions,
    cast(sum(actions.stars) as bigint) as stars
from {{ ref('int_actions') }} as actions
inner join {{ ref('int_community_aliases') }} as aliases
    on
        actions.community = aliases.community
        and actions.platform = aliases.platform
        and coalesce(actions.repo_id, 0) = coalesce(aliases.repo_id, 0)
where actions.user_id is not null and {{ in_batch('actions') }}
group by actions.platform, actions.month_id, actions.user_id, aliases.community_id
