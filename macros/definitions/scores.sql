{# The definitions that whole-period and monthly scores share. #}

{# The weighted mean cosine to the centre of mass, which equals |sum(w v)| / sum(w). #}
{% macro gs_score(norm, weight) -%}
    round({{ norm }} / {{ weight }}, 6)
{%- endmacro %}

{# Needs workspace_settings in the query, as `settings`. #}
{% macro is_scoreable(communities, actions) -%}
    (
        {{ communities }} >= settings.min_communities
        and {{ actions }} >= settings.min_actions
    )
{%- endmacro %}

{#
  A select of community scores. `members` has a row per scored user of a
  community: the columns in `by`, their actions in it and their gs_score.
  Scores are summed as whole millionths, so the order of rows cannot show.
#}
{% macro community_scores(members, by) -%}
    select
        {{ by | join(', ') }},
        scored_users,
        round(total / weight) / 1e6 as gs_score,
        weight * weight / square_weight as effective_users,
        case when scored_users > 1 then sqrt(
            greatest(square_total / weight - pow(total / weight / 1e6, 2), 0)
            / (weight * weight / square_weight - 1)
        ) end as standard_error
    from (
        select
            {{ by | join(', ') }},
            count(*) as scored_users,
            sum(1e0 * actions) as weight,
            sum(1e0 * actions * actions) as square_weight,
            sum(actions * round(gs_score * 1e6)) as total,
            sum(actions * gs_score * gs_score) as square_total
        from {{ members }}
        group by {{ by | join(', ') }}
    ) as totals
{%- endmacro %}

{# A select that ranks the communities with enough scored users, per platform. #}
{% macro with_community_ranks(means, within) -%}
    select
        *,
        {{ percentile_group('gs_percentile', 4) }} as gs_quartile
    from (
        select
            means.*,
            case when means.scored_users >= settings.min_scored_users then
                {{ percentile('means.gs_score', within + [
                    'means.platform', 'means.scored_users >= settings.min_scored_users'
                ]) }}
            end as gs_percentile
        from {{ means }} as means
        inner join {{ ref('workspace_settings') }} as settings
            on means.platform = settings.platform
    ) as ranked
{%- endmacro %}
