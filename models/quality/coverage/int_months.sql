-- Every month from a platform's first to its last, and why it is not whole.
with

volumes as (select * from {{ ref('int_month_volumes') }}),

spine as (
    select
        platform,
        {{ each_integer('first_month_id', 'last_month_id') }} as month_id
    from (
        select
            platform,
            min(month_id) as first_month_id,
            max(month_id) as last_month_id
        from {{ ref('int_days') }}
        group by platform
    ) as spans

    union distinct

    select
        platform,
        month_id
    from volumes
),

days as (
    select
        platform,
        month_id,
        max(usual_gap) as usual_gap,
        max(long_silence) as long_silence,
        coalesce(max(next_day_id) < {{ day_id(month_date('month_id + 2')) }}, false)
        and max(day_id) < max(last_day_id) as is_followed,
        {{ day_id(month_date('month_id + 1')) }} - 1 - max(day_id) as silent_end,
        max(least(
            day_id - previous_day_id - 1, day_id - {{ day_id(month_date('month_id')) }}
        )) as silent_run
    from {{ ref('int_days') }}
    group by platform, month_id
),

-- In a small extract an hour can be empty by chance.
hours as (
    select
        platform,
        month_id,
        count(case when not is_nearly_empty then 1 end) * max(usual_step) / 24 / (
            {{ day_id(month_date('month_id + 1')) }}
            - {{ day_id(month_date('month_id')) }}
        ) as share
    from {{ ref('int_hours') }}
    where median_records >= 10
    group by platform, month_id
),

communities as (
    select
        platform,
        month_id,
        count(*) as expected_communities,
        count(case when is_empty then 1 end) as missing_communities,
        max(lacks_communities) as lacks_communities
    from {{ ref('int_community_months') }}
    where is_expected
    group by platform, month_id
),

stated as (
    select distinct
        spine.platform,
        spine.month_id
    from spine
    inner join {{ source('workspace', 'holes') }} as holes
        on spine.platform = holes.platform
    where
        holes.community is null
        and spine.month_id between {{ month_id('holes.first_day') }}
        and {{ month_id('holes.last_day') }}
),

judged as (
    select
        platform,
        cast(month_id as int) as month_id,
        coalesce(volumes.actions, 0) as actions,
        coalesce(communities.expected_communities, 0) as expected_communities,
        coalesce(communities.missing_communities, 0) as missing_communities,
        cast(greatest(days.silent_run, days.silent_end) as int) as silent_days,
        case
            when volumes.actions is null then 'no data'
            when volumes.is_stray then 'stray dates'
            when stated.month_id is not null then 'known hole'
            when not days.is_followed and days.silent_end >= days.usual_gap
                then 'cut short'
            when greatest(days.silent_run, days.silent_end) >= days.long_silence
                then 'days without data'
            when hours.share < 0.9 then 'hours missing'
            when communities.lacks_communities then 'communities missing'
            when volumes.is_nearly_empty then 'nearly empty'
            when volumes.lacks_events then 'events missing'
        end as problem,
        -- Whether the trouble lies all through the month, and not in known days.
        coalesce(
            volumes.is_stray or volumes.lacks_events or (
                (
                    volumes.is_nearly_empty or hours.share < 0.9
                    or communities.lacks_communities
                )
                and greatest(days.silent_run, days.silent_end) < days.long_silence
            ),
            false
        ) as is_thin
    from spine
    left join days using (platform, month_id)
    left join volumes using (platform, month_id)
    left join hours using (platform, month_id)
    left join communities using (platform, month_id)
    left join stated using (platform, month_id)
)

select
    *,
    problem is null as is_whole
from judged
