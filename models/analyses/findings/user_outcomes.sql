with

-- Where an outcome is measured, having none of it is 0 rather than null.
measured as (
    select
        periods.platform,
        periods.period = 'month' as in_months,
        periods.follow_up_periods > 0 as actions,
        ready.platform is not null as joins,
        periods.follow_up_periods > 0 and counts.platform is not null as replies
    from {{ ref('int_periods') }} as periods
    left join {{ ref('int_ready') }} as ready
        on periods.platform = ready.platform and ready.analysis = 'community_retention'
    left join {{ ref('reply_counts') }} as counts
        on periods.platform = counts.platform and counts.status = 'compared'
),

observed as (
    select
        user_id,
        max(case when claim = 'community_retention' then trials end) as joins,
        max(case when claim = 'community_retention' then total end) as retained,
        max(case when claim = 'platform_retention' then total end) as stayed,
        max(case when claim = 'predictability' then total end) as average_precision
    from {{ ref('int_user_observations') }}
    where scope = 'prior'
    group by user_id
),

replies as (
    select
        user_id,
        cast(sum(later_replies) as bigint) as replies,
        cast(sum(later_exceptional) as bigint) as exceptional
    from {{ ref('int_reply_totals') }}
    group by user_id
),

outcomes as (
    select
        user_id,
        {{ map_of('name', 'value') }} as own_outcomes
    from {{ ref('int_own_outcomes') }}
    group by user_id
),

segments as (
    select
        user_id,
        {{ map_of('segment', 'segment_value') }} as segments
    from {{ ref('int_segments') }}
    where segment != 'all'
    group by user_id
)

select
    scores.platform,
    users.user_name,
    scores.gs_score as prior_gs_score,
    scores.gs_percentile as prior_gs_percentile,
    scores.gs_quartile as prior_gs_quartile,
    scores.coherence as prior_coherence,
    1 / scores.concentration as prior_effective_communities,
    scores.total_actions as prior_actions,
    scores.total_communities as prior_communities,
    scores.activity_bin as prior_activity_bin,
    case when measured.in_months then histories.active_periods end
        as prior_active_months,
    case when measured.in_months then histories.periods_since_active end
        as prior_months_since_active,
    case when measured.actions then histories.later_actions end as later_actions,
    observed.stayed = 1 as stayed_on_platform,
    case when measured.joins then coalesce(observed.joins, 0) end as communities_joined,
    case when measured.joins then cast(coalesce(observed.retained, 0) as bigint) end
        as communities_retained,
    case when measured.replies then coalesce(replies.replies, 0) end as later_replies,
    case when measured.replies then coalesce(replies.exceptional, 0) end
        as later_exceptional_replies,
    observed.average_precision,
    outcomes.own_outcomes,
    segments.segments,
    scores.corrected_score as prior_corrected_score,
    scores.score_error as prior_score_error,
    histories.active_periods as prior_active_periods,
    histories.periods_since_active as prior_periods_since_active
from {{ ref('int_user_histories') }} as histories
inner join {{ ref('int_prior_scores') }} as scores on histories.user_id = scores.user_id
inner join {{ ref('int_users') }} as users on histories.user_id = users.user_id
inner join measured on histories.platform = measured.platform
left join observed on histories.user_id = observed.user_id
left join replies on histories.user_id = replies.user_id
left join outcomes on histories.user_id = outcomes.user_id
left join segments on histories.user_id = segments.user_id
