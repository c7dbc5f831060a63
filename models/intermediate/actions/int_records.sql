-- A batch of records from every source, marking those that a copy supersedes.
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
    records.*,
    repeats.line is not null as is_repeat
from records
left join repeats on records.line = repeats.line and records.dump = repeats.dump
