-- Each community's size in a scope. A linked user is active elsewhere too.
select
    pairs.platform,
    pairs.scope,
    pairs.community_id,
    count(*) as users,
    count(*) - count(loners.user_id) as linked_users,
    cast(sum(pairs.actions) as bigint) as actions,
    cast(sum(pairs.stars) as bigint) as stars
from {{ ref('int_scoped_pairs') }} as pairs
left join {{ ref('int_user_breadth') }} as loners
    on
        pairs.user_id = loners.user_id
        and pairs.scope = loners.scope
        and loners.total_communities = 1
group by pairs.platform, pairs.scope, pairs.community_id
