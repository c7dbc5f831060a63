-- A batch of records from every source, with the rule that leaves one out, if any.
{{ config(materialized='ephemeral') }}

with

records as (
    select * from {{ ref('stg_reddit__actions') }}
    union all
    select * from {{ ref('stg_github__actions') }}
    union all
    select * from {{ ref('stg_log__actions') }}
    union all
    select * from {{ ref('stg_model__actions') }}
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
    case
        when repeats.line is not null then 'repeated'
        when records.user_name = '' then 'with no user'
        when records.actions = 0 then 'with a count of 0'
        when records.platform != 'reddit' then null
        when records.kind = 'submission' and not settings.include_submissions
            then 'submissions'
        when left(records.community, 2) in ('u_', 'U_') then 'on profile pages'
    end as left_out
from records
inner join {{ source('workspace', 'settings') }} as settings
    on records.platform = settings.platform
left join repeats on records.line = repeats.line and records.dump = repeats.dump
where {{ in_dated_batch('records') }}
