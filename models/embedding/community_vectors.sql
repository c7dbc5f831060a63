-- The label and size spare the ad hoc macros a join with every community.
select
    vectors.platform,
    communities.community,
    known.label,
    known.users,
    vectors.vector
from {{ ref('int_whole_vectors') }} as vectors
inner join {{ ref('int_communities') }} as communities
    on vectors.community_id = communities.community_id
inner join {{ ref('communities') }} as known
    on communities.platform = known.platform and communities.community = known.community
