-- For each user scored before the cutoff: their covariates, from before it, and
-- their activity after it.
{{ user_batches(ref('int_activity')) }}

with

scored as (
    select
        scores.user_id,
        periods.cutoff_id
    from {{ ref('int_user_scores') }} as scores
    inner join {{ ref('int_periods') }} as periods
        on scores.platform = periods.platform
    where scores.scope = 'prior' and scores.replicate = 0 and periods.cutoff_id > 0
),

-- Someone whose community is missing at the end would look as if they had left.
vanished as (
    select distinct months.community_id
    from {{ ref('int_community_months') }} as months
    inner join {{ ref('int_follow_up') }} as later
        on months.platform = later.platform and months.month_id = later.month_id
    where months.is_missing and later.is_final
),

user_months as (
    select
        activity.platform,
        activity.user_id,
        activity.month_id,
        scored.cutoff_id - activity.month_id as months_before,
        sum(activity.actions) as actions,
        count(vanished.community_id) as vanished_communities
    from {{ ref('int_activity') }} as activity
    inner join scored on activity.user_id = scored.user_id
    left join vanished on activity.community_id = vanished.community_id
    where activity.month_id > 0 and {{ in_batch('activity') }}
    group by activity.platform, activity.user_id, activity.month_id, scored.cutoff_id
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
        sum(
            case
                when months.months_before between 1 and 3
                    then months.vanished_communities
            end
        ) = 0 as is_end_observed
    from user_months as months
    left join {{ ref('int_follow_up') }} as later
        on months.platform = later.platform and months.month_id = later.month_id
    group by months.platform, months.user_id
)

select
    platform,
    user_id,
    active_months,
    months_since_active,
    later_actions,
    case when is_end_observed then is_active_at_end end as stayed,
    1000 * least(months_since_active, 6) + {{ tenure_bin('active_months') }} as stratum
from histories
