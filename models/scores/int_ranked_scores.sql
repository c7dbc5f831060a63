-- Scores with their ranks, and the bins of activity and concentration that
-- comparisons are adjusted for.
{% set within = ['scores.embedding_id', 'scores.replicate'] %}

with

ranked as (
    select
        scores.*,
        {{ percentile('scores.gs_score', within) }} as gs_percentile,
        {{ percentile('scores.total_actions', within) }} as activity_percentile,
        {{ percentile('round(scores.concentration, 9)', within) }}
            as concentration_percentile
    from {{ ref('int_unranked_scores') }} as scores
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
