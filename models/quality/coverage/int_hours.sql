-- Each hour of GH Archive that has records. An archive that is sampled evenly, such
-- as one hour a day, has that as its usual step, and lacks only what breaks it.
{{ config(materialized='view') }}

with

hours as (
    select
        platform,
        month_id,
        hour_id,
        sum(records) as records,
        lead(hour_id) over (partition by platform order by hour_id) - hour_id as step
    from {{ ref('int_record_counts') }}
    where source = 'github'
    group by platform, month_id, hour_id
),

medians as (
    select
        platform,
        month_id,
        {{ quantile('records', 0.5) }} as median_records
    from hours
    group by platform, month_id
),

rhythms as (
    select
        platform,
        case
            when count(case when step <= 24 then 1 end) < 20 then 1
            else {{ quantile('case when step <= 24 then step end', 0.1) }}
        end as usual_step
    from hours
    group by platform
)

select
    hours.*,
    medians.median_records,
    rhythms.usual_step,
    hours.records * 10 < medians.median_records as is_nearly_empty
from hours
inner join medians using (platform, month_id)
inner join rhythms using (platform)
