-- The whole months from the cutoff on: the only ones in which outcomes count.
with

later as (
    select
        months.platform,
        months.month_id,
        months.month_id >= periods.final_months_id as is_final
    from {{ ref('int_months') }} as months
    inner join {{ ref('int_periods') }} as periods
        on months.platform = periods.platform
    where months.is_whole and months.month_id >= periods.cutoff_id
)

select
    *,
    coalesce(
        lead(month_id, 5) over (partition by platform order by month_id) = month_id + 5,
        false
    ) as starts_six_months
from later
