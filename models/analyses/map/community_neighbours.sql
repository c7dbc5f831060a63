select
    communities.platform,
    communities.community,
    nearest.place,
    neighbours.community as neighbour,
    round(nearest.cosine, 6) as cosine
from {{ ref('found_neighbours') }} as nearest
inner join {{ ref('int_communities') }} as communities
    on nearest.community_id = communities.community_id
inner join {{ ref('int_communities') }} as neighbours
    on nearest.neighbour_id = neighbours.community_id
