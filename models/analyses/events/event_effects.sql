-- Each study has a row for each outcome, even where nothing can be said.
{% set fewest = 20 %}

with

contrasts as (select * from {{ ref('int_event_contrasts') }}),

effects as (
    select * from contrasts
    where period = 'after' and window_number = 0
),

-- Two places where the groups should not differ: the earlier period, which they were
-- not matched on, and the last window before the event.
trends as (
    select
        platform,
        study,
        outcome,
        max(case when period = 'earlier' then treated end) as earlier_treated,
        max(
            case
                when treated >= {{ fewest }} and abs(effect) > margin + 1e-9
                    then abs(effect)
            end
        ) as gap
    from contrasts
    where (period = 'earlier' and window_number = 0) or window_number = -1
    group by platform, study, outcome
),

balance as (
    select
        platform,
        study,
        max(abs(difference)) as difference
    from {{ ref('event_balance') }}
    group by platform, study
),

listed as (
    select
        studies.*,
        outcomes.outcome
    from {{ ref('event_studies') }} as studies
    cross join (
        values
        {% for outcome in event_outcomes() %}
            ('{{ outcome }}'){{ ',' if not loop.last }}
        {% endfor %}
    ) as outcomes (outcome)
),

judged as (
    select
        platform,
        study,
        outcome,
        effects.effect,
        effects.margin,
        coalesce(effects.treated, 0) as treated,
        coalesce(effects.controls, 0) as controls,
        effects.treated_before,
        effects.treated_mean as treated_after,
        effects.control_before,
        effects.control_mean as control_after,
        case
            when listed.matched < {{ fewest }}
                then
                    'Fewer than {{ fewest }} people were matched; see event_studies.'
            when listed.unmatched > listed.matched
                then 'Fewer than half of the people could be matched.'
            when coalesce(effects.treated, 0) < {{ fewest }}
                then 'Fewer than {{ fewest }} people have a score before and after.'
            when effects.effective_controls < {{ fewest }}
                then 'Too few different controls could be matched.'
            when trends.gap > abs(effects.effect) / 10
                then 'The trends already differ before the event; see event_trends.'
            when abs(effects.effect) <= effects.margin + 1e-9
                then 'The interval includes zero.'
            -- Bonferroni's correction for three outcomes widens a margin by a quarter.
            when abs(effects.effect) <= 1.25 * effects.margin
                then 'The interval is too near zero for one of three outcomes.'
            when balance.difference > 0.5
                then 'The controls are not alike enough; see event_balance.'
        end as problem,
        nullif(concat_ws(
            ' ',
            case
                when coalesce(trends.earlier_treated, 0) < {{ fewest }}
                    then 'Too few were scored earlier to check the trend.'
            end,
            case
                when
                    outcome = 'corrected_score'
                    and abs(listed.scored - listed.control_scored)
                    > listed.control_scored / 10
                    then
                        'It holds for those who kept a score, who are a different '
                        || 'share of each group; see event_studies.'
            end
        ), '') as caution
    from listed
    left join effects using (platform, study, outcome)
    left join trends using (platform, study, outcome)
    left join balance using (platform, study)
)

select
    platform,
    study,
    outcome,
    effect,
    effect - margin as low,
    effect + margin as high,
    case
        when problem is not null then 'cannot tell'
        when effect > 0 then 'rose'
        else 'fell'
    end as verdict,
    treated,
    controls,
    coalesce(problem, caution) as reason,
    treated_before,
    treated_after,
    control_before,
    control_after
from judged
