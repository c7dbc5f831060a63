with

sizes as (
    select
        platform,
        count(*) as communities,
        cast(sum(actions) as bigint) as actions
    from {{ ref('int_community_sizes') }}
    group by platform
),

months as (
    select
        platform,
        min(month) as first_month,
        max(month) as last_month,
        count(case when is_follow_up then 1 end) as follow_up_months
    from {{ ref('months') }}
    where coalesce(problem, '') != 'stray dates'
    group by platform
),

users as (
    select
        platform,
        max(case when step = 1 then users_left end) as users,
        max(case when step = 5 then users_left end) as scored_users
    from {{ ref('user_filters') }}
    group by platform
)

select
    settings.platform,
    settings.is_synthetic,
    coalesce(sizes.actions, 0) as actions,
    users.users,
    coalesce(sizes.communities, 0) as communities,
    users.scored_users,
    months.first_month,
    months.last_month,
    periods.whole_months,
    periods.cutoff,
    coalesce(months.follow_up_months, 0) as follow_up_months,
    settings.vars,
    periods.period,
    periods.follow_up_periods,
    periods.community_retention_periods,
    periods.platform_retention_periods
from {{ source('workspace', 'settings') }} as settings
inner join {{ ref('int_periods') }} as periods
    on settings.platform = periods.platform
inner join users on settings.platform = users.platform
left join sizes on settings.platform = sizes.platform
left join months on settings.platform = months.platform
