-- Each month's community names as they were spelled.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_record_plan')) }}

select
    actions.platform,
    actions.month_id,
    actions.community,
    actions.repo_id,
    cast(sum(actions.actions) as bigint) as actions,
    -- Only repositories need times, to follow their renames.
    min(case when actions.repo_id is not null then actions.epoch end) as first_epoch,
    max(case when actions.repo_id is not null then actions.epoch end) as last_epoch
from {{ ref('int_actions') }} as actions
where actions.user_id is not null and {{ in_batch('actions') }}
group by actions.platform, actions.month_id, actions.community, actions.repo_id
