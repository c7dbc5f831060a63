-- Each month of every community that ever had 20 users in one. It is empty when it
-- has no user although its last active month had that many. Communities do end, so
-- it is missing only on evidence: its members come back, or communities vanish from
-- this platform's data wholesale.
with

spans as (
    select
        platform,
        min(month_id) as first_month_id,
        max(month_id) as last_month_id
    from {{ ref('int_days') }}
    group by platform
),

counts as (
    select
        activity.platform,
        activity.community_id,
        activity.month_id,
        spans.last_month_id,
        count(*) as users,
        cast(sum(activity.actions) as bigint) as actions
    from {{ ref('stg_activity') }} as activity
    inner join spans on activity.platform = spans.platform
    where activity.month_id between spans.first_month_id and spans.last_month_id
    group by
        activity.platform, activity.community_id, activity.month_id, spans.last_month_id
),

runs as (
    select
        *,
        lead(month_id) over (partition by community_id order by month_id)
            as next_month_id,
        actions / sum(actions) over (partition by platform, month_id) as share
    from counts
    where community_id in (
        select large.community_id from counts as large
        where large.users >= 20
    )
),

returning_members as (
    select
        runs.community_id,
        runs.month_id
    from runs
    inner join {{ ref('stg_activity') }} as activity
        on
            runs.community_id = activity.community_id
            and activity.month_id in (runs.month_id, runs.next_month_id)
    where runs.users >= 20 and runs.next_month_id - runs.month_id between 2 and 4
    group by runs.community_id, runs.month_id, activity.user_id
    having count(*) = 2
),

interruptions as (
    select
        community_id,
        month_id
    from returning_members
    group by community_id, month_id
    having count(*) >= 10
),

filled as (
    select
        runs.*,
        interruptions.month_id is not null as is_interrupted,
        {{ each_integer(
            'runs.month_id', 'coalesce(runs.next_month_id - 1, runs.last_month_id)'
        ) }} as filled_month_id
    from runs
    left join interruptions
        on
            runs.community_id = interruptions.community_id
            and runs.month_id = interruptions.month_id
),

months as (
    select
        platform,
        community_id,
        is_interrupted,
        share as last_share,
        cast(filled_month_id as int) as month_id,
        case when filled_month_id = month_id then users else 0 end as users,
        case when filled_month_id = month_id then actions else 0 end as actions,
        filled_month_id > month_id and users >= 20 as is_empty,
        -- Expected: large within the last three months.
        coalesce(
            lag(users >= 20 and filled_month_id + 1 - month_id <= 3) over (
                partition by community_id order by filled_month_id
            ),
            false
        ) as is_expected
    from filled
),

-- A month of a few days, or of few actions, lacks communities by chance. So this
-- counts only those whose share of its actions would have come to 10 or more.
shares as (
    select
        platform,
        month_id,
        count(
            case
                when
                    is_expected and is_empty and last_share * month_actions >= 10
                    then 1
            end
        )
        > greatest(2, count(case when is_expected then 1 end) / 4) as lacks_communities
    from (
        select
            *,
            sum(actions) over (partition by platform, month_id) as month_actions
        from months
    ) as sized
    group by platform, month_id
)

select
    platform,
    month_id,
    months.community_id,
    months.users,
    months.actions,
    months.is_empty,
    months.is_expected,
    shares.lacks_communities,
    months.is_empty and (
        months.is_interrupted
        or max(shares.lacks_communities) over (partition by platform)
    ) as is_missing
from months
inner join shares using (platform, month_id)
