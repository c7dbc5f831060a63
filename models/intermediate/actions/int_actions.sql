-- Every record in the month window, with the rule that leaves it out, if any.
-- One that is left out has no user but can still be a parent, so that a deleted
-- parent can be told from a missing one.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_record_plan')) }}

with

-- A batch is of one platform, so a name is enough to join on.
users as (
    select distinct
        spellings.user_name,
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
    records.actions,
    records.stars,
    records.score,
    case when records.is_comment and not records.is_repeat then records.id end as id,
    records.parent_id,
    case
        when
            not records.is_repeat
            and coalesce(records.left_out, users.left_out) is null
            then users.user_id
    end as user_id,
    case
        when records.is_repeat then 'repeated'
        else coalesce(records.left_out, users.left_out)
    end as left_out
from {{ ref('int_records') }} as records
inner join users on records.user_name = users.user_name
