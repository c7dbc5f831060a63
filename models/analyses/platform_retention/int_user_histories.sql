-- For each user scored before the cutoff: their covariates, from before it, and
-- their activity after it.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('int_user_spellings')) }}

with

scored as (
    select
        scores.user_id,
        periods.cutoff_id
    from {{ ref('int_prior_scores') }} as scores
    inner join {{ ref('int_periods') }} as periods
        on scores.platform = periods.platform
    where periods.cutoff_id > 0
),

-- Someone whose community is missing at the end would look as if they had left.
vanished as (
    select distinct months.community_id
    from {{ ref('int_community_months') }} as months
    inner join {{ ref('int_follow_up') }} as later
        on months.platform = later.platform and months.month_id = later.month_id
    where months.is_missing and later.is_final
),

stranded as (
    select distinct activity.user_id
    from {{ ref('stg_activity') }} as activity
    inner join vanished on activity.community_id = vanished.community_id
    inner join {{ ref('int_periods') }} as periods
        on activity.platform = periods.platform
    where
        periods.cutoff_id - activity.month_id between 1 and 3
        and {{ in_batch('activity') }}
),

user_months as (
    select
        months.platform,
        months.user_id,
        months.month_id,
        scored.cutoff_id - months.month_id as months_before,
        sum(months.actions) as actions
    from {{ ref('int_user_spellings') }} as months
    inner join scored on months.user_id = scored.user_id
    where months.month_id > 0 and months.actions > 0 and {{ in_batch('months') }}
    group by months.platform, months.user_id, months.month_id, scored.cutoff_id
),

histories as (
    select
        months.platform,
        months.user_id,
        count(case when months.months_before > 0 then 1 end) as active_months,
        min(case when months.months_before > 0 then months.months_before end)
            as months_since_active,
        cast(sum(case when later.month_id > 0 then months.actions else 0 end) as bigint)
            as later_actions,
        count(case when later.is_final then 1 end) > 0 as is_active_at_end,
        count(stranded.user_id) = 0 as is_end_observed
    from user_months as months
    left join {{ ref('int_follow_up') }} as later
        on months.platform = later.platform and months.month_id = later.month_id
    left join stranded on months.user_id = stranded.user_id
    group by months.platform, months.user_id
)

select
    platform,
    user_id,
    active_months,
    months_since_active,
    later_actions,
    case when is_end_observed and months_since_active <= 3 then is_active_at_end end
        as stayed,
    1000 * least(months_since_active, 6) + {{ tenure_bin('active_months') }} as stratum
from histories
