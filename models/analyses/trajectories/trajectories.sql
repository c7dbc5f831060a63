-- Each user's monthly corrected scores against those of their own first three months.
-- Whoever is seen in the data's first three months may have come long before.
with

spans as (
    select
        months.platform,
        min(months.month_id) as first_month_id,
        max(months.month_id) - min(months.month_id) >= 36 as is_long
    from {{ ref('int_months') }} as months
    inner join {{ ref('int_ready') }} as ready on months.platform = ready.platform
    where ready.analysis = 'trajectories' and months.actions > 0
    group by months.platform
),

arrivals as (
    select
        pairs.user_id,
        spans.is_long,
        min(pairs.first_month_id) as month_id
    from {{ ref('stg_pairs') }} as pairs
    inner join spans on pairs.platform = spans.platform
    group by pairs.user_id, spans.is_long, spans.first_month_id
    having
        min(pairs.first_month_id) >= spans.first_month_id + 3
        and not max(pairs.has_undated)
),

months as (
    select
        scores.platform,
        scores.user_id,
        scores.corrected_score,
        scores.actions,
        cast(cast(floor(arrivals.month_id / 12) as int) as string) || case
            when arrivals.is_long then ''
            else
                '-Q'
                || cast(cast(floor(arrivals.month_id % 12 / 3) + 1 as int) as string)
        end as cohort,
        cast(floor((scores.month_id - arrivals.month_id) / 3) * 3 as int)
            as tenure_months
    from {{ ref('int_monthly_user_scores') }} as scores
    inner join arrivals on scores.user_id = arrivals.user_id
    where scores.corrected_score is not null
),

quarters as (
    select
        platform,
        user_id,
        cohort,
        tenure_months,
        avg(corrected_score) as score,
        avg(ln(actions)) as log_actions
    from months
    group by platform, user_id, cohort, tenure_months
),

changes as (
    select
        later.platform,
        case when copies.is_all then 'all' else later.cohort end as cohort,
        later.tenure_months,
        later.score,
        later.score - early.score as change,
        later.log_actions - early.log_actions as log_ratio
    from quarters as later
    inner join quarters as early
        on later.user_id = early.user_id and early.tenure_months = 0
    cross join (values (true), (false)) as copies (is_all)
),

means as (
    select
        platform,
        cohort,
        tenure_months,
        count(*) as users,
        avg(score) as corrected_score,
        avg(change) as change,
        stddev_samp(change) / sqrt(count(*)) as error,
        exp(avg(log_ratio)) as actions_ratio
    from changes
    group by platform, cohort, tenure_months
)

select
    platform,
    cohort,
    tenure_months,
    users,
    corrected_score - change as first_score,
    corrected_score,
    change,
    change - {{ t('(users - 1)') }} * error as low,
    change + {{ t('(users - 1)') }} * error as high,
    actions_ratio
from means
