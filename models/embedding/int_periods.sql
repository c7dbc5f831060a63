-- Each platform's cutoff, the first month of its follow-up. By default it leaves
-- up to 12 whole months after it; before it at least 3, and 6 where 6 still follow.
with

whole as (
    select
        platform,
        month_id,
        row_number() over (partition by platform order by month_id) - 1
            as months_before,
        count(*) over (partition by platform) as whole_months
    from {{ ref('int_months') }}
    where is_whole
),

defaults as (
    select
        platform,
        month_id
    from whole
    where months_before = greatest(whole_months - 12, least(whole_months - 6, 6), 3)
),

volumes as (
    select
        platform,
        sum(case when month_id > 0 then actions else 0 end) as dated_actions
    from {{ ref('int_record_counts') }}
    where left_out is null
    group by platform
),

cutoffs as (
    select
        settings.platform,
        settings.seed,
        coalesce(volumes.dated_actions, 0) > 0 as is_dated,
        settings.analyses and coalesce(volumes.dated_actions, 0) = 0
            as holds_out_pairs,
        case
            when settings.analyses and volumes.dated_actions > 0
                then coalesce(
                    nullif({{ month_id('settings.cutoff') }}, 0), defaults.month_id
                )
        end as cutoff_id
    from {{ source('workspace', 'settings') }} as settings
    left join defaults on settings.platform = defaults.platform
    left join volumes on settings.platform = volumes.platform
)

select
    cutoffs.platform,
    cutoffs.seed,
    cutoffs.is_dated,
    cutoffs.holds_out_pairs,
    cutoffs.cutoff_id,
    count(whole.month_id) as whole_months,
    count(case when whole.month_id >= cutoffs.cutoff_id then 1 end)
        as follow_up_months,
    count(
        case
            when whole.month_id between cutoffs.cutoff_id - 3 and cutoffs.cutoff_id - 1
                then 1
        end
    ) as recent_months,
    -- The first of the last three whole months.
    min(case when whole.whole_months - whole.months_before <= 3 then whole.month_id end)
        as final_months_id
from cutoffs
left join whole on cutoffs.platform = whole.platform
group by
    cutoffs.platform,
    cutoffs.seed,
    cutoffs.is_dated,
    cutoffs.holds_out_pairs,
    cutoffs.cutoff_id
