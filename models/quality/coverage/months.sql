select
    months.platform,
    {{ month_date('months.month_id') }} as month,
    months.actions,
    months.expected_communities,
    months.missing_communities,
    months.is_whole,
    months.problem,
    coalesce(
        months.is_whole and {{ month_date('months.month_id') }} >= periods.cutoff, false
    ) as is_follow_up,
    months.silent_days
from {{ ref('int_months') }} as months
inner join {{ ref('int_periods') }} as periods
    on months.platform = periods.platform
