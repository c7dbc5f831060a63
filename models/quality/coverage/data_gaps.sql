-- Months that are not whole, and hours of GH Archive that are missing or that
-- have under a tenth of the records of their month's median hour.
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
    step - 1 as length,
    'no data' as problem
from {{ ref('int_hours') }}
where step > usual_step

union all

select
    platform,
    'hour' as unit,
    {{ utc_timestamp('hour_id * 3600') }} as starts_at,
    cast(1 as bigint) as length,
    'nearly empty' as problem
from {{ ref('int_hours') }}
where is_nearly_empty
