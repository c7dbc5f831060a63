-- The communities that get a vector: the top subreddits by actions, repositories
-- by stars, and others by users; or all those that the workspace's vectors name.
with

candidates as (
    select
        sizes.platform,
        sizes.scope,
        sizes.community_id,
        own.vector as own_vector,
        settings.has_own_vectors,
        coalesce(
            settings.vocabulary_size,
            case when sizes.platform = 'reddit' then 10000 else 40000 end
        ) as vocabulary_size,
        row_number() over (
            partition by sizes.platform, sizes.scope
            order by
                case sizes.platform
                    when 'reddit' then sizes.actions
                    when 'github' then sizes.stars
                    else sizes.users
                end desc,
                sizes.users desc,
                sizes.actions desc,
                sizes.community_id asc
        ) - 1 as position
    from {{ ref('int_community_sizes') }} as sizes
    inner join {{ source('workspace', 'settings') }} as settings
        on sizes.platform = settings.platform
    inner join {{ ref('int_communities') }} as communities
        on sizes.community_id = communities.community_id
    left join {{ source('workspace', 'vectors') }} as own
        on
            communities.platform = own.platform
            and communities.community_key = {{ name_key('own.platform', 'own.name') }}
    where
        case
            when settings.has_own_vectors then own.name is not null
            else sizes.linked_users >= settings.min_community_users
        end
)

select
    {{ hash_key(['platform', 'scope']) }} as embedding_id,
    platform,
    scope,
    community_id,
    cast(position as int) as position,
    own_vector
from candidates
where has_own_vectors or position < vocabulary_size
