-- Each comparison's groups, effects and direction, in each replicate. One that
-- cannot be tested has a `problem` in place of a direction.
{% set comparison = 'platform, replicate, claim, segment, segment_value' %}

with

units as (
    select
        {{ comparison }},
        analysis,
        is_rate,
        is_specialist,
        sum(trials) as trials,
        sum(total) as total
    from {{ ref('int_comparisons') }}
    group by {{ comparison }}, analysis, is_rate, is_specialist, unit_id
),

quartiles as (
    select
        {{ comparison }},
        analysis,
        is_rate,
        is_specialist,
        count(*) as users,
        sum(trials) as trials,
        sum(total) / sum(trials) as mean,
        case
            when is_rate then least(sum(total), sum(trials - total), count(*))
            else count(*)
        end as events
    from units
    group by {{ comparison }}, analysis, is_rate, is_specialist
),

sizes as (
    select
        {{ comparison }},
        analysis,
        is_rate,
        cast(sum(users) as bigint) as users,
        cast(sum(trials) as bigint) as n,
        max(case when is_specialist = 0 then mean end) as generalist_mean,
        max(case when is_specialist = 1 then mean end) as specialist_mean,
        count(*) = 2 and min(events) >= 10 as has_enough_events
    from quartiles
    group by {{ comparison }}, analysis, is_rate
),

effects as (
    select
        {% for adjustment in ['raw', 'adjusted', 'concentration'] %}
            {% for name, value in [
                ('effect', 'effect'),
                ('low', 'effect - margin'),
                ('high', 'effect + margin'),
            ] %}
                max(case when adjustment = '{{ adjustment }}' then {{ value }} end)
                    as {{ adjustment }}_{{ name }},
            {% endfor %}
        {% endfor %}
        {{ comparison }}
    from {{ ref('int_effects') }}
    group by {{ comparison }}
),

measured as (
    select
        {{ comparison }},
        sizes.analysis,
        sizes.is_rate,
        sizes.users,
        sizes.n,
        sizes.generalist_mean,
        sizes.specialist_mean,
        {% for adjustment in ['raw', 'adjusted', 'concentration'] %}
            effects.{{ adjustment }}_effect,
            effects.{{ adjustment }}_low,
            effects.{{ adjustment }}_high,
        {% endfor %}
        case
            when not sizes.has_enough_events
                then
                    'One of the outer quartiles has fewer than 10 '
                    || case when sizes.is_rate then 'events.' else 'members.' end
            when effects.adjusted_low is not null then null
            when sizes.analysis = 'community_stability'
                then 'Too few communities have users with no score in the first month.'
            else 'Too few users of like activity differ in score and outcome.'
        end as problem
    from sizes
    left join effects using ({{ comparison }})

    union all

    select
        platform,
        0 as replicate,
        'matches_collaborative_filtering' as claim,
        segment,
        segment_value,
        'prediction' as analysis,
        false as is_rate,
        users,
        users as n,
        null as generalist_mean,
        null as specialist_mean,
        raw_effect,
        raw_low,
        raw_high,
        adjusted_effect,
        adjusted_low,
        adjusted_high,
        null as concentration_effect,
        null as concentration_low,
        null as concentration_high,
        case
            when adjusted_low is null
                then 'Fewer than 10 users have a right guess by either method.'
        end as problem
    from {{ ref('int_method_gaps') }}
)

select
    *,
    -- The margin around zero keeps rounding from passing for an effect.
    case
        when problem is not null then null
        when adjusted_low > 1e-12 then 1
        when adjusted_high < -1e-12 then -1
        else 0
    end as direction
from measured
