with

steps as (
    select
        periods.platform,
        periods.period,
        {{ each_integer('1', 'periods.community_retention_periods') }}
            as periods_running
    from {{ ref('int_periods') }} as periods
    inner join {{ ref('int_ready') }} as ready on periods.platform = ready.platform
    where ready.analysis = 'community_retention'
),

users as (
    select
        joins.platform,
        scores.gs_quartile,
        steps.period,
        cast(steps.periods_running as int) as periods_running,
        count(*) as trials,
        count(case when joins.periods_running >= steps.periods_running then 1 end)
            as total
    from {{ ref('int_new_memberships') }} as joins
    inner join {{ ref('int_prior_scores') }} as scores on joins.user_id = scores.user_id
    inner join steps on joins.platform = steps.platform
    where joins.status = 'measured'
    group by
        joins.platform,
        scores.gs_quartile,
        steps.period,
        steps.periods_running,
        joins.user_id
),

rates as (
    {{ estimates('users', ['platform', 'gs_quartile', 'period', 'periods_running']) }}
)

select
    platform,
    gs_quartile,
    case when period = 'month' then periods_running end as months_running,
    users,
    n,
    estimate as rate,
    ci_low,
    ci_high,
    periods_running
from rates
