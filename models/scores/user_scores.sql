with

pinned as (
    {{ pinned_percentiles(ref('int_whole_scores')) }}
)

select
    scores.platform,
    users.user_name,
    scores.actions,
    scores.communities,
    scores.gs_score,
    coalesce(pinned.gs_percentile, scores.gs_percentile) as gs_percentile,
    {{ quartile('coalesce(pinned.gs_percentile, scores.gs_percentile)') }}
        as gs_quartile,
    1 / scores.concentration as effective_communities,
    scores.coherence,
    scores.peer_percentile,
    1e0 * scores.actions / scores.total_actions as vocabulary_share,
    scores.user_id,
    scores.corrected_score,
    scores.score_error
from {{ ref('int_whole_scores') }} as scores
inner join {{ ref('int_users') }} as users on scores.user_id = users.user_id
left join pinned
    on scores.platform = pinned.platform and scores.gs_score = pinned.gs_score
