-- Each month of every community that ever had 20 users in one. A month is missing
-- when it is empty although the community's last active month had that many.
with

counts as (
    select
        platform,
        community_id,
        month_id,
        count(*) as users,
        cast(sum(actions) as bigint) as actions
    from {{ ref('stg_activity') }}
    where month_id > 0
    group by platform, community_id, month_id
),

spans as (
    select
        platform,
        min(month_id) as first_month_id,
        max(month_id) as last_month_id
    from {{ ref('int_record_counts') }}
    where month_id > 0
    group by platform
),

runs as (
    select
        *,
        lead(month_id) over (partition by community_id order by month_id)
            as next_month_id
    from counts
    where community_id in (
        select large.community_id from counts as large
        where large.users >= 20
    )
),

filled as (
    select
        runs.*,
        {{ each_integer(
            'runs.month_id', 'coalesce(runs.next_month_id - 1, spans.last_month_id)'
        ) }} as filled_month_id
    from runs
    inner join spans on runs.platform = spans.platform
)

select
    platform,
    community_id,
    cast(filled_month_id as int) as month_id,
    case when filled_month_id = month_id then users else 0 end as users,
    case when filled_month_id = month_id then actions else 0 end as actions,
    filled_month_id > month_id and users >= 20 as is_missing,
    -- Expected: large within the last three months.
    case
        when filled_month_id > month_id
            then users >= 20 and filled_month_id - month_id <= 3
        else coalesce(
            lag(users >= 20 and filled_month_id + 1 - month_id <= 3) over (
                partition by community_id order by filled_month_id
            ),
            false
        )
    end as is_expected
from filled
