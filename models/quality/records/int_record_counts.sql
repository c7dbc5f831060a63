-- Records per dump, rule and day; per hour for GH Archive, whose files are hours.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_record_plan')) }}

with

records as (
    select
        *,
        cast(
            case
                when source = 'github' then floor(epoch / 3600)
                else floor(epoch / 86400) * 24
            end as bigint
        ) as hour_id
    from {{ ref('int_actions') }} as actions
    where {{ in_batch('actions') }}
)

select
    platform,
    month_id,
    source,
    dump,
    left_out,
    hour_id,
    count(*) as records,
    cast(sum(actions) as bigint) as actions
from records
group by platform, month_id, source, dump, left_out, hour_id
