select
    communities.platform,
    projected.dimension,
    communities.community,
    round(projected.score, 6) as score,
    round(projected.reliability, 6) as reliability
from {{ ref('projected_communities') }} as projected
inner join {{ ref('int_communities') }} as communities
    on projected.community_id = communities.community_id
where projected.reliability >= {{ least_reliability() }}
