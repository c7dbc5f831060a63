select
    scores.platform,
    communities.community,
    scores.gs_score,
    scores.scored_users,
    sizes.users as total_users,
    scores.gs_quartile,
    scores.gs_percentile,
    scores.effective_users,
    scores.standard_error,
    scores.corrected_score
from {{ ref('int_community_scores') }} as scores
inner join {{ ref('int_communities') }} as communities
    on scores.community_id = communities.community_id
inner join {{ ref('int_community_sizes') }} as sizes
    on scores.community_id = sizes.community_id
where scores.replicate = 0
