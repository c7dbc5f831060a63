-- Each community's size in a scope. A linked user is active elsewhere too.
with

sizes as (
    select
        platform,
        scope,
        community_id,
        count(*) as users,
        cast(sum(actions) as bigint) as actions,
        cast(sum(stars) as bigint) as stars
    from {{ ref('int_scoped_pairs') }}
    group by platform, scope, community_id
),

loners as (
    select
        scope,
        min(community_id) as community_id
    from {{ ref('int_scoped_pairs') }}
    group by scope, user_id
    having count(*) = 1
),

unlinked as (
    select
        scope,
        community_id,
        count(*) as users
    from loners
    group by scope, community_id
)

select
    sizes.*,
    sizes.users - coalesce(unlinked.users, 0) as linked_users
from sizes
left join unlinked
    on sizes.community_id = unlinked.community_id and sizes.scope = unlinked.scope
