-- Scores with their ranks, and the bins of activity and concentration that
-- comparisons are adjusted for.
{% set within = ['scores.embedding_id', 'scores.replicate'] %}

with

ranked as (
    select
        embeddings.platform,
        embeddings.scope,
        scores.*,
        breadth.total_actions,
        breadth.total_communities,
        {{ percentile('scores.gs_score', within) }} as gs_percentile,
        {{ percentile('breadth.total_actions', within) }} as activity_percentile,
        {{ percentile('round(scores.concentration, 9)', within) }}
            as concentration_percentile
    from {{ ref('int_unranked_scores') }} as scores
    inner join {{ ref('int_embeddings') }} as embeddings
        on scores.embedding_id = embeddings.embedding_id
    inner join {{ ref('int_user_breadth') }} as breadth
        on scores.user_id = breadth.user_id and embeddings.scope = breadth.scope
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
    {{ percentile('gs_score', ['embedding_id', 'replicate', 'activity_bin']) }}
        as peer_percentile
from binned
