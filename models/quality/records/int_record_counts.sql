-- Records per dump, kind, rule and day; per hour for GH Archive, whose files are hours.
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
    kind,
    left_out,
    hour_id,
    count(*) as records,
    cast(sum(actions) as bigint) as actions,
    count(case when was_read_early is null then score end) as scores,
    count(case when was_read_early is null and score = 1 then 1 end) as unmoved_scores
from records
group by platform, month_id, source, dump, kind, left_out, hour_id
