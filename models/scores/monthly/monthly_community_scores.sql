select
    scores.platform,
    communities.community,
    {{ month_date('scores.month_id') }} as month,
    scores.gs_score,
    scores.scored_users,
    scores.gs_quartile,
    scores.gs_percentile,
    scores.effective_users,
    scores.standard_error,
    scores.corrected_score
from {{ ref('int_ranked_monthly_communities') }} as scores
inner join {{ ref('int_communities') }} as communities
    on scores.community_id = communities.community_id
