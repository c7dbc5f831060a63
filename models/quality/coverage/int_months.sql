-- Every month from a platform's first to its last, and why it is not whole.
with

recorded as (
    select distinct
        platform,
        month_id,
        cast(floor(hour_id / 24) as int) as day_id
    from {{ ref('int_record_counts') }}
    where month_id > 0
),

steps as (
    select
        *,
        day_id - lag(day_id) over (partition by platform order by day_id) as gap
    from recorded
),

-- The usual gap is 1 for daily data, 3 for weekdays alone and 31 for monthly totals.
rhythm as (
    select
        platform,
        min(month_id) as first_month_id,
        max(month_id) as last_month_id,
        coalesce({{ quantile('case when gap <= 31 then gap end', 0.9) }}, 1)
            as usual_gap
    from steps
    group by platform
),

spine as (
    select
        *,
        {{ each_integer('first_month_id', 'last_month_id') }} as month_id
    from rhythm
),

days as (
    select
        platform,
        month_id,
        {{ day_id(month_date('month_id + 1')) }} - 1 - max(day_id) as silent_end,
        max(least(gap - 1, day_id - {{ day_id(month_date('month_id')) }})) as silent_run
    from steps
    group by platform, month_id
),

totals as (
    select
        platform,
        month_id,
        cast(sum(actions) as bigint) as actions
    from {{ ref('int_record_counts') }}
    where month_id > 0 and left_out is null
    group by platform, month_id
),

-- The median of the three months before, or the lesser where there are two.
volumes as (
    select
        *,
        case
            when count(actions) over earlier = 3
                then
                    sum(actions) over earlier
                    - min(actions) over earlier
                    - max(actions) over earlier
            else min(actions) over earlier
        end as usual_actions
    from totals
    window earlier as (
        partition by platform order by month_id
        rows between 3 preceding and 1 preceding
    )
),

communities as (
    select
        platform,
        month_id,
        count(*) as expected_communities,
        count(case when is_missing then 1 end) as missing_communities
    from {{ ref('int_community_months') }}
    where is_expected
    group by platform, month_id
),

judged as (
    select
        spine.platform,
        cast(spine.month_id as int) as month_id,
        coalesce(volumes.actions, 0) as actions,
        coalesce(communities.expected_communities, 0) as expected_communities,
        coalesce(communities.missing_communities, 0) as missing_communities,
        case
            when volumes.actions is null then 'no data'
            when next_days.month_id is null and days.silent_end >= spine.usual_gap
                then 'cut short'
            when
                greatest(days.silent_run, days.silent_end)
                >= greatest(5, 3 * spine.usual_gap)
                then 'days without data'
            when
                communities.missing_communities * 4
                > communities.expected_communities
                then 'communities missing'
            when volumes.actions * 5 < volumes.usual_actions then 'nearly empty'
        end as problem
    from spine
    left join days
        on spine.platform = days.platform and spine.month_id = days.month_id
    left join days as next_days
        on
            spine.platform = next_days.platform
            and spine.month_id + 1 = next_days.month_id
    left join volumes
        on spine.platform = volumes.platform and spine.month_id = volumes.month_id
    left join communities
        on
            spine.platform = communities.platform
            and spine.month_id = communities.month_id
)

select
    *,
    problem is null as is_whole
from judged
