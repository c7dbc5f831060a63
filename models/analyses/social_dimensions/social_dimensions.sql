select
    communities.platform,
    projected.dimension,
    communities.community,
    round(projected.score, 6) as score
from {{ ref('projected_communities') }} as projected
inner join {{ ref('int_communities') }} as communities
    on projected.community_id = communities.community_id
