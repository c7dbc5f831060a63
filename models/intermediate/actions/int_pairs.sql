-- One row per user and community. `prior_actions` is what prediction may know:
-- the actions before the cutoff or, on undated data, all but a fifth of pairs.
{{ user_batches(ref('int_activity')) }}
{% set is_prior = 'activity.month_id between 1 and periods.cutoff_id - 1' %}

with

pairs as (
    select
        activity.platform,
        activity.user_id,
        activity.community_id,
        cast(sum(activity.actions) as bigint) as actions,
        cast(sum(activity.stars) as bigint) as stars,
        min(nullif(activity.month_id, 0)) as first_month_id,
        max(nullif(activity.month_id, 0)) as last_month_id,
        count(nullif(activity.month_id, 0)) as active_months,
        min(activity.month_id) = 0 as has_undated,
        cast(sum(case when {{ is_prior }} then activity.actions else 0 end) as bigint)
            as prior_actions,
        cast(sum(case when {{ is_prior }} then activity.stars else 0 end) as bigint)
            as prior_stars
    from {{ ref('int_activity') }} as activity
    inner join {{ ref('int_periods') }} as periods
        on activity.platform = periods.platform
    where {{ in_batch('activity') }}
    group by activity.platform, activity.user_id, activity.community_id
)

select
    pairs.platform,
    pairs.user_id,
    pairs.community_id,
    pairs.actions,
    pairs.stars,
    pairs.first_month_id,
    pairs.last_month_id,
    pairs.active_months,
    pairs.has_undated,
    pairs.prior_stars,
    case
        when not periods.holds_out_pairs then pairs.prior_actions
        when
            {{ hash_key(['periods.seed', 'pairs.user_id', 'pairs.community_id']) }}
            % 5 > 0
            then pairs.actions
        else 0
    end as prior_actions
from pairs
inner join {{ ref('int_periods') }} as periods
    on pairs.platform = periods.platform
-- In this order, looking up one user reads one block.
order by pairs.user_id
