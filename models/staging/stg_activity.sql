-- Actions per user, community and month, on integer keys.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_activity_plan')) }}

select
    actions.platform,
    actions.month_id,
    actions.user_id,
    aliases.community_id,
    cast(sum(actions.actions) as bigint) as actions,
    count(case when actions.kind = 'star' then 1 end) as stars,
    {{ weight_sums('actions') }}
from {{ ref('int_actions') }} as actions
inner join {{ ref('int_community_aliases') }} as aliases
    on {{ is_alias_of('aliases', 'actions') }}
where actions.user_id is not null and {{ in_batch('actions') }}
group by actions.platform, actions.month_id, actions.user_id, aliases.community_id
