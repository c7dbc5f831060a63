-- Each day that has records, with the days since the one before.
with

days as (
    select distinct
        platform,
        month_id,
        cast(floor(hour_id / 24) as int) as day_id
    from {{ ref('int_record_counts') }}
    where month_id > 0
)

select
    *,
    day_id - lag(day_id) over (partition by platform order by day_id) as gap
from days
