-- What each analysis of seeds/analyses.csv lacks on each platform, if anything,
-- whether it predicts, and how what it predicts may leak into the scores.
with

pairs as (
    select
        platform,
        max(actions) > 1 as has_counts,
        count(case when active_months > 1 then 1 end) * 1000 > count(*) as do_repeat
    from {{ ref('stg_pairs') }}
    group by platform
),

replies as (
    select
        platform,
        count(case when status = 'compared' then 1 end) > 0 as have_scores
    from {{ ref('reply_counts') }}
    group by platform
),

facts as (
    select
        periods.*,
        settings.analyses,
        settings.replicates,
        settings.has_own_vectors and not coalesce(
            last_day(settings.vectors_end_month) < periods.cutoff,
            false
        ) as vectors_know_future,
        pairs.has_counts,
        pairs.do_repeat,
        replies.have_scores,
        replies.platform is not null as has_replies,
        whole.problem as whole_problem,
        case
            when periods.holds_out_pairs then 'Without the held-out pairs. '
            else 'Before the cutoff. '
        end || earlier.problem as prior_problem,
        case
            when periods.cutoff is null and periods.is_dated
                then
                    'Too few ' || periods.period || 's: a cutoff needs 3 whole ones '
                    || 'before it and one after; see months.'
            when periods.follow_up_periods = 0 and periods.is_dated
                then
                    'Too few '
                    || periods.period
                    || 's: no whole one follows the cutoff.'
        end as cutoff_problem
    from {{ ref('int_periods') }} as periods
    inner join {{ source('workspace', 'settings') }} as settings
        on periods.platform = settings.platform
    inner join {{ ref('int_embeddings') }} as whole
        on periods.platform = whole.platform and whole.scope = 'whole'
    left join {{ ref('int_embeddings') }} as earlier
        on periods.platform = earlier.platform and earlier.scope = 'prior'
    left join pairs on periods.platform = pairs.platform
    left join replies on periods.platform = replies.platform
),

-- What an analysis can name under `needs` in seeds/analyses.csv, and why a platform
-- does not have it.
lacks as (
    {% for need, condition, problem in [
        ('analyses', 'not analyses', "'The var `analyses` is false.'"),
        ('times', 'not is_dated', "'The data has no times.'"),
        (
            'replies', 'not has_replies',
            "'The data has no replies (an id and a parent_id for each comment).'"
        ),
        (
            'reply_scores', 'not have_scores',
            "'No reply to another user has a settled score, and its parent too.'"
        ),
        (
            'counts', 'not has_counts',
            "'Every pair has one action, so no member is more active than another.'"
        ),
        (
            'repeats', 'not do_repeat and whole_months > 3',
            "'It does not apply: pairs never repeat, as with ratings.'"
        ),
        (
            'two_months', 'whole_months < 2',
            "'Too few months: it needs 2 whole months.'"
        ),
        ('follow_up', 'cutoff_problem is not null', 'cutoff_problem'),
        (
            'running_periods', 'longest_run < community_retention_periods',
            "'Too few ' || period || 's: it needs ' || community_retention_periods
            || ' whole ones running after the cutoff.'"
        ),
        (
            'both_sides',
            'least(follow_up_periods, earlier_periods) < platform_retention_periods',
            "'Too few ' || period || 's: it needs ' || platform_retention_periods
            || ' whole ones on each side of the cutoff.'"
        ),
    ] %}
        select
            platform,
            '{{ need }}' as need,
            {{ problem }} as problem
        from facts
        where {{ condition }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

listed as (
    select
        facts.*,
        analyses.analysis,
        ' ' || coalesce(analyses.needs, '') || ' ' as needs,
        analyses.scores != 'whole' as looks_ahead,
        analyses.scores = 'prior'
        or (analyses.scores = 'either' and facts.cutoff is not null) as predicts
    from facts
    cross join {{ ref('analyses') }} as analyses
    where
        case analyses.listed_with
            when 'events'
                then facts.platform in (
                    select events.platform
                    from {{ source('workspace', 'events') }} as events
                    union all
                    select settings.platform
                    from {{ source('workspace', 'settings') }} as settings
                    where settings.events_model is not null
                )
            when 'replicates' then facts.replicates > 0
            when 'contexts'
                then facts.platform in (
                    select actions.platform from {{ ref('int_actions') }} as actions
                    where actions.context is not null and actions.user_id is not null
                )
            when 'outcomes'
                then facts.platform in (
                    select outcomes.platform
                    from {{ source('workspace', 'outcomes') }} as outcomes
                )
            else true
        end
)

select
    listed.platform,
    listed.analysis,
    listed.predicts,
    case
        when listed.predicts and listed.vectors_know_future
            then
                'The supplied vectors may leak the future into this prediction: '
                || 'nothing shows that they were trained before the cutoff '
                || '(see the var `vectors_end_month`).'
        when listed.looks_ahead and not listed.predicts
            then
                'The outcomes may leak into the scores: with no cutoff, both can come '
                || 'from the same period. Give the actions times, and set the var '
                || '`cutoff` to the day on which the outcomes begin.'
    end as leak,
    coalesce(
        lacks.problem,
        case
            when listed.predicts then listed.prior_problem else listed.whole_problem
        end
    ) as problem
from listed
left join lacks
    on
        listed.platform = lacks.platform
        and instr(listed.needs, ' ' || lacks.need || ' ') > 0
-- The first need that is not met gives the reason.
qualify row_number() over (
    partition by listed.platform, listed.analysis
    order by instr(listed.needs, ' ' || lacks.need || ' ')
) = 1
