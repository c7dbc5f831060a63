-- Specialists minus generalists, three ways. The Mantel-Haenszel difference is the
-- slope on `is_specialist` with a mean for each stratum; its variance sums each
-- user's influence on that slope, so users, not trials, count as independent.
-- With one stratum and one trial each, the interval is exactly Welch's.
{% set comparison = 'platform, replicate, claim, segment, segment_value' %}

with

{% for adjustment, stratum, total in [
    ('raw', '0', 'total'),
    ('adjusted', 'stratum', 'net_total'),
    ('concentration', 'stratum * 100 + concentration_bin', 'net_total'),
] %}
    {{ adjustment }}_units as (
        select
            {{ comparison }},
            unit_id,
            is_specialist,
            {{ stratum }} as cell,
            sum(trials) as trials,
            sum({{ total }}) as total
        from {{ ref('int_comparisons') }}
        where {{ total }} is not null and {{ stratum }} is not null
        group by {{ comparison }}, unit_id, is_specialist, cell
    ),

    {{ adjustment }}_strata as (
        select
            {{ comparison }},
            cell,
            least(sum(is_specialist), sum(1 - is_specialist)) as matched,
            sum(1e0 * is_specialist * trials) / sum(trials) as share,
            sum(total) / sum(trials) as mean,
            sum(trials) as trials,
            sum(is_specialist * total) as specialist_total
        from {{ adjustment }}_units
        group by {{ comparison }}, cell
        having min(is_specialist) < max(is_specialist)
    ),

    {{ adjustment }}_slopes as (
        select
            {{ comparison }},
            sum(matched) as matched,
            sum(trials * share * (1 - share)) as weight,
            sum(specialist_total - share * mean * trials)
            / sum(trials * share * (1 - share)) as effect
        from {{ adjustment }}_strata
        group by {{ comparison }}
    ),

    -- The fit is drawn towards each residual by its leverage, which the root undoes.
    {{ adjustment }}_influences as (
        select
            {{ comparison }},
            units.is_specialist,
            sum(units.trials * pow(units.is_specialist - strata.share, 2)) as weight,
            sum(
                (units.is_specialist - strata.share) / slopes.weight
                * (
                    units.total - units.trials * (
                        strata.mean
                        + slopes.effect * (units.is_specialist - strata.share)
                    )
                ) / sqrt(greatest(
                    1 - units.trials * (
                        1e0 / strata.trials
                        + pow(units.is_specialist - strata.share, 2) / slopes.weight
                    ),
                    1e-12
                ))
            ) as influence
        from {{ adjustment }}_units as units
        inner join {{ adjustment }}_strata as strata using ({{ comparison }}, cell)
        inner join {{ adjustment }}_slopes as slopes using ({{ comparison }})
        group by {{ comparison }}, units.is_specialist, units.unit_id
    ),
{% endfor %}

-- A quartile has a degree of freedom for each effective user, less one.
quartiles as (
    {% for adjustment in ['raw', 'adjusted', 'concentration'] %}
        select
            {{ comparison }},
            '{{ adjustment }}' as adjustment,
            slopes.effect,
            slopes.matched,
            influences.is_specialist,
            sum(pow(influences.influence, 2)) as variance,
            greatest(
                pow(sum(influences.weight), 2) / sum(pow(influences.weight, 2)) - 1, 1
            ) as degrees
        from {{ adjustment }}_slopes as slopes
        inner join {{ adjustment }}_influences as influences using ({{ comparison }})
        group by
            {{ comparison }}, slopes.effect, slopes.matched, influences.is_specialist
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

errors as (
    select
        {{ comparison }},
        adjustment,
        specialists.effect,
        specialists.matched,
        sqrt(specialists.variance + generalists.variance) as standard_error,
        {{ welch_degrees(
            'specialists.variance', 'specialists.degrees',
            'generalists.variance', 'generalists.degrees',
        ) }} as degrees
    from quartiles as specialists
    inner join quartiles as generalists using ({{ comparison }}, adjustment)
    where specialists.is_specialist = 1 and generalists.is_specialist = 0
)

select
    {{ comparison }},
    adjustment,
    -- A handful of matched users, or ones who all did the same, give a number that
    -- means nothing.
    case
        when matched >= 10 and standard_error > 1e-10 or adjustment = 'raw' then effect
    end as effect,
    case
        when matched >= 10 and standard_error > 1e-10
            then {{ t('degrees') }} * standard_error
    end as margin
from errors
