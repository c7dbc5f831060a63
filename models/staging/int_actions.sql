-- Every record in the month window, with the rule that leaves it out, if any.
-- One that is left out has no user but can still be a parent, so that a deleted
-- parent can be told from a missing one.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_record_plan'), source('landed', 'parts')) }}

with

users as (
    select distinct
        spellings.platform,
        spellings.user_name,
        spellings.actor_id,
        spellings.user_id,
        spellings.left_out
    from {{ ref('int_user_spellings') }} as spellings
    where {{ in_batch('spellings') }}
)

select
    records.platform,
    records.month_id,
    records.source,
    records.dump,
    records.epoch,
    records.community,
    records.repo_id,
    records.kind,
    records.context,
    records.actions,
    records.weight,
    records.score,
    {{ was_read_early('records.epoch', 'records.scored_at') }} as was_read_early,
    case
        when
            records.kind in ('comment', 'action')
            and coalesce(records.left_out, '') != 'repeated'
            then records.id
    end as id,
    records.parent_id,
    case
        when coalesce(records.left_out, users.left_out) is null then users.user_id
    end as user_id,
    coalesce(records.left_out, users.left_out) as left_out
from {{ ref('stg_records') }} as records
inner join users
    on
        records.user_name = users.user_name
        and coalesce(records.actor_id, 0) = users.actor_id
        and records.platform = users.platform
