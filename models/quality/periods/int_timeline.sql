-- The periods that a platform with a cutoff is followed in. `period_number` is 0 for
-- the one that starts at the cutoff. Outcomes count only in the follow-up: the whole
-- periods from then on.
with

numbered as (
    select
        calendars.platform,
        case when periods.is_calendar_month then calendars.period_id end as month_id,
        calendars.first_day_id,
        calendars.last_day_id,
        calendars.is_whole,
        periods.community_retention_periods,
        periods.platform_retention_periods,
        calendars.period_id - case
            when periods.period = 'month' then {{ month_id('periods.cutoff') }}
            else
                calendars.period_id
                - (calendars.first_day_id - periods.cutoff_day_id) / 7
        end as period_number
    from {{ ref('int_calendars') }} as calendars
    inner join {{ ref('int_periods') }} as periods
        on calendars.platform = periods.platform and calendars.period = periods.period
    where periods.cutoff is not null
),

counted as (
    select
        *,
        -- The whole periods that are later, on its own side of the cutoff.
        count(case when is_whole then 1 end) over (
            partition by platform, period_number >= 0 order by period_number
            rows between 1 following and unbounded following
        ) as whole_later,
        coalesce(
            min(case when not is_whole then period_number end) over (
                partition by platform order by period_number
                rows between current row and unbounded following
            ),
            max(period_number) over (partition by platform) + 1
        ) - period_number as whole_running
    from numbered
)

select
    platform,
    cast(period_number as int) as period_number,
    month_id,
    first_day_id,
    last_day_id,
    is_whole and period_number >= 0 as is_follow_up,
    period_number < 0 and whole_later < platform_retention_periods as is_recent,
    is_whole and period_number >= 0 and whole_later < platform_retention_periods
        as is_final,
    period_number >= 0 and whole_running >= community_retention_periods
        as can_be_followed
from counted
