select
    communities.platform,
    communities.community,
    coalesce(labels.label, communities.community) as label,
    sizes.users,
    sizes.actions,
    vocabulary.community_id is not null as is_in_vocabulary
from {{ ref('int_communities') }} as communities
inner join {{ ref('int_community_sizes') }} as sizes
    on communities.community_id = sizes.community_id
left join {{ ref('int_vocabulary') }} as vocabulary
    on communities.community_id = vocabulary.community_id
left join {{ source('workspace', 'labels') }} as labels
    on
        communities.platform = labels.platform
        and communities.community_key
        = {{ name_key('labels.platform', 'labels.community') }}
