-- Each comparison's groups, effects and direction, in each replicate.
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
)

select
    *,  -- noqa: RF02
    -- The margin around zero keeps rounding from passing for an effect.
    case
        when sizes.has_enough_events and effects.adjusted_low > 1e-12 then 1
        when sizes.has_enough_events and effects.adjusted_high < -1e-12 then -1
        else 0
    end as direction
from sizes
left join effects using ({{ comparison }})
