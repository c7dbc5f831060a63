-- Months that are not whole, and hours of GH Archive that are missing or that
-- have under a tenth of the records of their month's median hour.
with

hours as (
    select
        platform,
        month_id,
        hour_id,
        sum(records) as records
    from {{ ref('int_record_counts') }}
    where source = 'github'
    group by platform, month_id, hour_id
),

medians as (
    select
        platform,
        month_id,
        {{ quantile('records', 0.5) }} as records
    from hours
    group by platform, month_id
),

steps as (
    select
        hours.platform,
        hours.hour_id,
        hours.records * 10 < medians.records as is_nearly_empty,
        lead(hours.hour_id) over (
            partition by hours.platform order by hours.hour_id
        ) - hours.hour_id - 1 as missing_after
    from hours
    inner join medians
        on hours.platform = medians.platform and hours.month_id = medians.month_id
)

select
    platform,
    'month' as unit,
    {{ utc_timestamp('86400e0 * ' ~ day_id(month_date('month_id'))) }} as starts_at,
    cast(1 as bigint) as length,
    problem
from {{ ref('int_months') }}
where not is_whole

union all

select
    platform,
    'hour' as unit,
    {{ utc_timestamp('(hour_id + 1) * 3600') }} as starts_at,
    missing_after as length,
    'no data' as problem
from steps
where missing_after > 0

union all

select
    platform,
    'hour' as unit,
    {{ utc_timestamp('hour_id * 3600') }} as starts_at,
    cast(1 as bigint) as length,
    'nearly empty' as problem
from steps
where is_nearly_empty
