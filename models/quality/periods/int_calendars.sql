-- Each platform's time, cut into months and into weeks. Both start on the day of the
-- var `cutoff`; without it, months are the calendar's and weeks end with the data.
with

-- A total holds actions from after its date, so a cutoff inside one moves back to it.
spans as (
    select
        days.platform,
        days.first_day_id,
        days.last_day_id,
        days.step,
        days.last_day_id + days.step as end_day_id,
        {{ day_id('settings.cutoff') }} - case
            when days.step >= 28 then day(settings.cutoff) - 1
            when days.step = 7
                then (({{ day_id('settings.cutoff') }} - days.day_id) % 7 + 7) % 7
            else 0
        end as cutoff_day_id
    from {{ ref('int_days') }} as days
    inner join {{ source('workspace', 'settings') }} as settings
        on days.platform = settings.platform
    where days.next_day_id is null
),

anchored as (
    select
        *,
        coalesce(day({{ day_date('cutoff_day_id') }}) - 1, 0) as shift,
        coalesce(cutoff_day_id, end_day_id) as week_start
    from spans
),

months as (
    select
        *,
        {{ each_integer(
            month_id(day_date('first_day_id - shift')),
            month_id(day_date('last_day_id - shift')),
        ) }} as period_id
    from anchored
),

weeks as (
    select
        *,
        {{ each_integer(
            'cast(floor((first_day_id - week_start) / 7) as int)',
            'cast(floor((last_day_id - week_start) / 7) as int)',
        ) }} as period_id
    from anchored
    where step <= 7
),

periods as (
    select
        platform,
        cutoff_day_id,
        'month' as period,
        cast(period_id as int) as period_id,
        shift = 0 as is_calendar_month,
        cast({{ day_id(month_date('period_id')) }} + shift as int) as first_day_id,
        cast({{ day_id(month_date('period_id + 1')) }} + shift - 1 as int)
            as last_day_id
    from months

    union all

    select
        platform,
        cutoff_day_id,
        'week' as period,
        cast(period_id as int) as period_id,
        false as is_calendar_month,
        cast(week_start + 7 * period_id as int) as first_day_id,
        cast(week_start + 7 * period_id + 6 as int) as last_day_id
    from weeks
),

holed as (
    select distinct
        periods.platform,
        periods.period,
        periods.period_id
    from periods
    inner join {{ ref('int_holes') }} as holes
        on
            periods.platform = holes.platform
            and periods.first_day_id <= holes.last_day_id
            and periods.last_day_id >= holes.first_day_id
    where holes.community_id is null
)

select
    periods.*,
    case
        when periods.is_calendar_month then calendar.is_whole
        else holed.period_id is null
    end as is_whole
from periods
left join holed
    on
        periods.platform = holed.platform
        and periods.period = holed.period
        and periods.period_id = holed.period_id
left join {{ ref('int_months') }} as calendar
    on periods.platform = calendar.platform and periods.period_id = calendar.month_id
