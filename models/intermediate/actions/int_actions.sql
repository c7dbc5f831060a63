-- A batch of records from every source, each with the rule that leaves it out.
{{ config(materialized='ephemeral') }}

with

records as (
    select * from {{ ref('stg_reddit__actions') }}
    union all
    select * from {{ ref('stg_github__actions') }}
    union all
    select * from {{ ref('stg_log__actions') }}
),

repeats as (
    select
        copies.dump,
        copies.line
    from {{ ref('int_repeats') }} as copies
    where {{ in_batch('copies') }}
)

select
    records.platform,
    records.source,
    records.dump,
    records.month_id,
    records.epoch,
    records.user_name,
    records.community,
    records.repo_id,
    records.actions,
    records.stars,
    records.is_comment,
    records.id,
    records.parent_id,
    records.score,
    case
        when repeats.line is not null then 'repeated'
        when records.left_out is not null then records.left_out
        when records.user_name = '[deleted]' then 'by [deleted]'
        when
            bots.user_key is not null or records.user_name like '%[bot]'
            then 'by bots'
    end as left_out
from records
left join repeats on records.line = repeats.line and records.dump = repeats.dump
left join {{ ref('int_bots') }} as bots
    on
        {{ name_key('records.platform', 'records.user_name') }} = bots.user_key
        and records.platform = bots.platform
