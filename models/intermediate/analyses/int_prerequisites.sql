-- What each analysis lacks on each platform, if anything, and whether it predicts.
with

pairs as (
    select
        platform,
        max(actions) > 1 as has_counts,
        count(case when active_months > 1 then 1 end) * 1000 > count(*) as do_repeat
    from {{ ref('int_pairs') }}
    group by platform
),

replies as (
    select
        platform,
        count(case when status = 'compared' then 1 end) > 0 as have_scores
    from {{ ref('int_reply_counts') }}
    group by platform
),

windows as (
    select distinct platform
    from {{ ref('int_follow_up') }}
    where starts_six_months
),

facts as (
    select
        periods.*,
        settings.analyses,
        settings.replicates,
        settings.has_own_vectors and not coalesce(
            nullif({{ month_id('settings.vectors_end_month') }}, 0) < periods.cutoff_id,
            false
        ) as vectors_know_future,
        pairs.has_counts,
        pairs.do_repeat,
        replies.have_scores,
        replies.platform is not null as has_replies,
        windows.platform is not null as has_window,
        whole.problem as whole_problem,
        case
            when periods.holds_out_pairs then 'Without the held-out pairs. '
            else 'Before the cutoff. '
        end || earlier.problem as prior_problem,
        case
            when periods.cutoff_id is null and periods.is_dated
                then
                    'Too few months: a cutoff needs 3 whole months before it and one '
                    || 'after, and there are ' || cast(periods.whole_months as string)
                    || ' in all.'
            when periods.follow_up_months = 0 and periods.is_dated
                then 'Too few months: no whole month follows the cutoff.'
        end as cutoff_problem
    from {{ ref('int_periods') }} as periods
    inner join {{ ref('workspace_settings') }} as settings
        on periods.platform = settings.platform
    inner join {{ ref('int_embeddings') }} as whole
        on periods.platform = whole.platform and whole.scope = 'whole'
    left join {{ ref('int_embeddings') }} as earlier
        on periods.platform = earlier.platform and earlier.scope = 'prior'
    left join pairs on periods.platform = pairs.platform
    left join replies on periods.platform = replies.platform
    left join windows on periods.platform = windows.platform
),

listed as (
    select
        facts.*,
        analyses.analysis,
        analyses.analysis in ('community_retention', 'platform_retention', 'prediction')
        or (analyses.analysis = 'own_outcomes' and facts.cutoff_id is not null)
            as predicts
    from facts
    cross join (
        values
        ('scores'), ('monthly_scores'), ('analogies'), ('distribution'),
        ('community_retention'), ('platform_retention'), ('exceptional_comments'),
        ('parent_universe'), ('prediction'), ('community_stability'),
        ('core_members'), ('own_outcomes'), ('social_dimensions'), ('seed_stability')
    ) as analyses (analysis)
    where
        case analyses.analysis
            when 'seed_stability' then facts.replicates > 0
            when 'own_outcomes'
                then facts.platform in (
                    select outcomes.platform
                    from {{ ref('workspace_outcomes') }} as outcomes
                )
            else true
        end
)

select
    platform,
    analysis,
    predicts,
    predicts and vectors_know_future as may_leak,
    case
        when
            not analyses
            and analysis not in (
                'scores', 'monthly_scores', 'analogies', 'social_dimensions',
                'seed_stability'
            )
            then 'The var `analyses` is false.'
        when
            not is_dated and analysis in (
                'monthly_scores', 'community_retention', 'platform_retention',
                'community_stability'
            )
            then 'The data has no times.'
        when analysis in ('exceptional_comments', 'parent_universe') and not has_replies
            then 'The data has no replies (an id and a parent_id for each comment).'
        when analysis = 'exceptional_comments' and not have_scores
            then 'No reply to another user has both its score and that of its parent.'
        when analysis = 'core_members' and not has_counts
            then 'Every pair has one action, so no member is more active than another.'
        when analysis = 'community_retention' and not do_repeat and whole_months > 3
            then 'It does not apply: pairs never repeat, as with ratings.'
        when analysis = 'community_stability' and whole_months < 2
            then 'Too few months: it needs 2 whole months.'
        when predicts and analysis != 'own_outcomes' and cutoff_problem is not null
            then cutoff_problem
        when analysis = 'community_retention' and not has_window
            then 'Too few months: it needs 6 whole months running after the cutoff.'
        when
            analysis = 'platform_retention'
            and least(follow_up_months, recent_months) < 3
            then 'Too few months: it needs 3 whole months on each side of the cutoff.'
        when predicts then prior_problem
        else whole_problem
    end as problem
from listed
