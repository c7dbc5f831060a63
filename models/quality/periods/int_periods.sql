-- Each platform's cutoff, and the periods that outcomes are counted in: months where
-- 3 whole ones lie on each side of it, or else weeks.
with

whole as (
    select
        *,
        row_number() over (partition by platform, period order by period_id) - 1
            as periods_before,
        count(*) over (partition by platform, period) as whole_periods
    from {{ ref('int_calendars') }}
    where is_whole
),

-- By default up to 12 whole months follow the cutoff; before it lie at least 3, and
-- 6 where 6 still follow. Of weeks, two fifths follow it.
cutoffs as (
    select
        platform,
        period,
        max(is_calendar_month) as is_calendar_month,
        coalesce(max(cutoff_day_id), max(
            case
                when periods_before = case period
                    when 'month'
                        then
                            greatest(whole_periods - 12, least(whole_periods - 6, 6), 3)
                    else greatest(whole_periods - floor(whole_periods * 0.4), 3)
                end then first_day_id
            end
        )) as cutoff_day_id
    from whole
    group by platform, period
),

-- A run is a stretch of whole periods with none between them that is not.
runs as (
    select
        platform,
        period,
        whole.first_day_id >= cutoffs.cutoff_day_id as is_later,
        count(*) as periods
    from whole
    inner join cutoffs using (platform, period)
    group by
        platform,
        period,
        whole.first_day_id >= cutoffs.cutoff_day_id,
        whole.period_id - whole.periods_before
),

sides as (
    select
        platform,
        period,
        sum(case when not is_later then periods else 0 end) as earlier_periods,
        sum(case when is_later then periods else 0 end) as follow_up_periods,
        max(case when is_later then periods else 0 end) as longest_run
    from runs
    group by platform, period
),

wishes as (
    select
        platform,
        period as wanted
    from {{ source('workspace', 'settings') }}
    where analyses
),

chosen as (
    select
        platform,
        period,
        cutoffs.is_calendar_month,
        cutoffs.cutoff_day_id,
        sides.earlier_periods,
        sides.follow_up_periods,
        sides.longest_run
    from cutoffs
    inner join sides using (platform, period)
    inner join wishes using (platform)
    where period = coalesce(wishes.wanted, period)
    qualify row_number() over (
        partition by platform
        order by case
            when period = 'week' then 1
            when least(sides.earlier_periods, sides.follow_up_periods) >= 3 then 0
            else 2
        end
    ) = 1
),

months as (
    select
        platform,
        count(case when is_whole then 1 end) as whole_months,
        sum(actions) > 0 as is_dated
    from {{ ref('int_months') }}
    group by platform
)

select
    platform,
    settings.seed,
    coalesce(months.is_dated, false) as is_dated,
    settings.analyses and months.is_dated is not true as holds_out_pairs,
    coalesce(months.whole_months, 0) as whole_months,
    case when months.is_dated then coalesce(chosen.period, settings.period, 'month') end
        as period,
    chosen.is_calendar_month,
    {{ day_date('chosen.cutoff_day_id') }} as cutoff,
    cast(chosen.cutoff_day_id as int) as cutoff_day_id,
    cast(coalesce(chosen.earlier_periods, 0) as bigint) as earlier_periods,
    cast(coalesce(chosen.follow_up_periods, 0) as bigint) as follow_up_periods,
    coalesce(chosen.longest_run, 0) as longest_run,
    cast(coalesce(
        settings.community_retention_periods,
        case
            when chosen.longest_run between 1 and 5
                then greatest(2, ceil(chosen.longest_run / 2))
            else 6
        end
    ) as int) as community_retention_periods,
    cast(coalesce(
        settings.platform_retention_periods,
        case
            when chosen.period = 'week'
                then
                    greatest(
                        1, least(3, chosen.earlier_periods, chosen.follow_up_periods)
                    )
            else 3
        end
    ) as int) as platform_retention_periods
from {{ source('workspace', 'settings') }} as settings
left join chosen using (platform)
left join months using (platform)
