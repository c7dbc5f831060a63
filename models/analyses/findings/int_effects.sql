-- Specialists minus generalists, three ways. The Mantel-Haenszel difference is the
-- slope on `is_specialist` with a mean for each stratum; its variance sums each
-- user's influence on that slope, so users, not trials, count as independent.
{% set comparison = 'platform, replicate, claim, segment, segment_value' %}

with

{% for adjustment, stratum in [
    ('raw', '0'),
    ('adjusted', 'stratum'),
    ('concentration', 'stratum * 100 + concentration_bin'),
] %}
    {{ adjustment }}_strata as (
        select
            {{ comparison }},
            {{ stratum }} as cell,
            {# A user has a row per stratum, so only the raw cell can repeat one. #}
            {% set once = 'distinct' if loop.first else '' %}
            count({{ once }} unit_id) as members,
            least(
                count({{ once }} case when is_specialist = 1 then unit_id end),
                count({{ once }} case when is_specialist = 0 then unit_id end)
            ) as matched,
            sum(1e0 * is_specialist * trials) / sum(trials) as share,
            sum(total) / sum(trials) as mean,
            sum(trials) as trials,
            sum(is_specialist * total) as specialist_total
        from {{ ref('int_comparisons') }}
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

    {{ adjustment }}_influences as (
        select
            {{ comparison }},
            sum(
                sqrt(1e0 * strata.members / (strata.members - 1))
                * (units.is_specialist - strata.share)
                * (
                    units.total - units.trials * (
                        strata.mean
                        + slopes.effect * (units.is_specialist - strata.share)
                    )
                )
            ) as influence
        from (
            select
                *,
                {{ stratum }} as cell
            from {{ ref('int_comparisons') }}
        ) as units
        inner join {{ adjustment }}_strata as strata using ({{ comparison }}, cell)
        inner join {{ adjustment }}_slopes as slopes using ({{ comparison }})
        group by {{ comparison }}, units.unit_id
    ),
{% endfor %}

effects as (
    {% for adjustment in ['raw', 'adjusted', 'concentration'] %}
        select
            {{ comparison }},
            '{{ adjustment }}' as adjustment,
            -- A handful of matched users gives a number that means nothing.
            case
                when slopes.matched >= 10 or {{ loop.first }} then slopes.effect
            end as effect,
            case
                when slopes.matched >= 10
                    then
                        {{ z() }} * sqrt(sum(pow(influences.influence, 2)))
                        / slopes.weight
            end as margin
        from {{ adjustment }}_slopes as slopes
        inner join {{ adjustment }}_influences as influences using ({{ comparison }})
        group by {{ comparison }}, slopes.effect, slopes.matched, slopes.weight
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select * from effects
