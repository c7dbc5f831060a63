{# The steps from an embedding's vectors to its users' scores, each a whole select. #}

{# The scores of each scoreable user, in each replicate. #}
{% macro unranked_scores(pairs, totals, vectors) -%}
    {{ user_batches(pairs) }}
    with

    scoreable as (
        select totals.*
        from {{ totals }} as totals
        where totals.is_scoreable and {{ in_batch('totals') }}
    ),

    members as (
        select
            vectors.replicate,
            pairs.user_id,
            vectors.vector_id,
            pairs.weight,
            pairs.square_weight
        from {{ pairs }} as pairs
        inner join {{ vectors }} as vectors on pairs.community_id = vectors.community_id
        inner join scoreable on pairs.user_id = scoreable.user_id
        where {{ in_batch('pairs') }}
    ),

    sums as ({{ sum_moments('members', vectors, ['replicate', 'user_id']) }})

    select
        scoreable.platform,
        sums.replicate,
        sums.user_id,
        scoreable.actions,
        scoreable.communities,
        scoreable.weight,
        scoreable.concentration,
        scoreable.total_actions,
        scoreable.total_communities,
        {{ score_columns('scoreable', 'sums') }}
    from sums
    inner join scoreable on sums.user_id = scoreable.user_id
{%- endmacro %}


{#
  Scores with their ranks, and the bins of activity and concentration that comparisons
  are adjusted for.
#}
{% macro ranked_scores(scores) -%}
    {%- set within = ['platform', 'replicate'] -%}
    with

    ranked as (
        select
            *,
            {{ percentile('gs_score', within) }} as gs_percentile,
            {{ percentile('total_actions', within) }} as activity_percentile,
            {{ percentile('round(concentration, 9)', within) }}
                as concentration_percentile
        from {{ scores }}
    ),

    binned as (
        select
            *,
            {{ percentile_group('gs_percentile', 4) }} as gs_quartile,
            {{ percentile_group('gs_percentile', 10) }} as gs_decile,
            {{ percentile_group('activity_percentile', 20) }} as activity_bin,
            {{ percentile_group('concentration_percentile', 10) }} as concentration_bin
        from ranked
    )

    select
        *,
        {{ percentile('gs_score', within + ['activity_bin']) }} as peer_percentile
    from binned
{%- endmacro %}
