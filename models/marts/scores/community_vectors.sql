select
    vectors.platform,
    communities.community,
    vectors.vector
from {{ ref('int_vectors') }} as vectors
inner join {{ ref('int_communities') }} as communities
    on vectors.community_id = communities.community_id
where vectors.scope = 'whole' and vectors.replicate = 0
