-- Every action that can be a reply or a parent. Users who are left out keep their
-- comments here, so that a deleted parent can be told from a missing one.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_record_plan')) }}

select
    platform,
    month_id,
    id,
    parent_id,
    epoch,
    score,
    case when left_out is null then {{ user_id('platform', 'user_name') }} end
        as user_id,
    user_name = '[deleted]' as is_deleted
from {{ ref('int_actions') }}
where
    is_comment
    and (id is not null or parent_id is not null)
    and left_out is distinct from 'repeated'
