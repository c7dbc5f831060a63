with

grouped as (
    select
        observations.platform,
        observations.gs_quartile,
        case
            when ways.by_activity then cast(ceil(observations.activity_bin / 4) as int)
            else 0
        end as activity_quintile,
        observations.trials,
        observations.total
    from {{ ref('int_user_observations') }} as observations
    cross join (values (true), (false)) as ways (by_activity)
    where observations.claim = 'platform_retention'
),

rates as (
    {{ estimates('grouped', ['platform', 'gs_quartile', 'activity_quintile']) }}
)

select
    platform,
    gs_quartile,
    activity_quintile,
    n,
    estimate as rate,
    ci_low,
    ci_high
from rates
