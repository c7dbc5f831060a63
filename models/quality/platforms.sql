with

sizes as (
    select
        platform,
        count(*) as communities,
        cast(sum(actions) as bigint) as actions
    from {{ ref('int_community_sizes') }}
    where scope = 'whole'
    group by platform
),

months as (
    select
        platform,
        min(month_id) as first_month_id,
        max(month_id) as last_month_id
    from {{ ref('int_months') }}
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
    {{ month_date('months.first_month_id') }} as first_month,
    {{ month_date('months.last_month_id') }} as last_month,
    periods.whole_months,
    {{ month_date('periods.cutoff_id') }} as cutoff,
    periods.follow_up_months,
    settings.vars
from {{ source('workspace', 'settings') }} as settings
inner join {{ ref('int_periods') }} as periods
    on settings.platform = periods.platform
inner join users on settings.platform = users.platform
left join sizes on settings.platform = sizes.platform
left join months on settings.platform = months.platform
