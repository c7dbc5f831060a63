{#
  A select of community scores. `members` has a row per scored user of a community:
  the columns in `by`, their weight in it, their gs_score and their corrected_score.
  Scores are summed as whole millionths, so the order of rows cannot show.
#}
{% macro community_scores(members, by) -%}
    select
        {{ by | join(', ') }},
        scored_users,
        round(total / mass) / 1e6 as gs_score,
        round(corrected_total / corrected_mass) / 1e6 as corrected_score,
        mass * mass / square_mass as effective_users,
        case when mass * mass / square_mass > 1 + 1e-9 then sqrt(
            greatest(square_total / mass - pow(total / mass / 1e6, 2), 0)
            / (mass * mass / square_mass - 1)
        ) end as standard_error
    from (
        select
            {{ by | join(', ') }},
            count(*) as scored_users,
            sum(weight) as mass,
            sum(weight * weight) as square_mass,
            sum(weight * round(gs_score * 1e6)) as total,
            sum(weight * gs_score * gs_score) as square_total,
            sum(case when corrected_score is not null then weight end) as corrected_mass,
            sum(weight * round(corrected_score * 1e6)) as corrected_total
        from {{ members }}
        where weight > 0
        group by {{ by | join(', ') }}
    ) as totals
{%- endmacro %}


{#
  A select that ranks communities within their platform. One is ranked if it has
  `min_scored_users`, and half as many effective users, so that a few heavy users
  cannot place it alone.
#}
{% macro with_community_ranks(means, within) -%}
    {%- set is_ranked = '(means.scored_users >= settings.min_scored_users'
        ~ ' and 2 * round(means.effective_users, 9) >= settings.min_scored_users)' -%}
    select
        *,
        {{ percentile_group('gs_percentile', 4) }} as gs_quartile
    from (
        select
            means.*,
            case when {{ is_ranked }} then
                {{ percentile('means.gs_score', within + ['means.platform', is_ranked]) }}
            end as gs_percentile
        from {{ means }} as means
        inner join {{ source('workspace', 'settings') }} as settings
            on means.platform = settings.platform
    ) as ranked
{%- endmacro %}
