-- The actions that make a core member: the most active tenth, never splitting a tie.
with

levels as (
    select
        pairs.community_id,
        pairs.actions,
        count(*) as members
    from {{ ref('stg_pairs') }} as pairs
    inner join {{ ref('int_whole_vectors') }} as vectors
        on pairs.community_id = vectors.community_id
    inner join {{ ref('int_ready') }} as ready
        on vectors.platform = ready.platform and ready.analysis = 'core_members'
    group by pairs.community_id, pairs.actions
),

cumulative as (
    select
        *,
        sum(members) over (partition by community_id order by actions desc) as at_least,
        sum(members) over (partition by community_id) as all_members
    from levels
)

select
    community_id,
    min(actions) as core_actions,
    cast(max(at_least) as bigint) as core_members,
    cast(max(all_members) - max(at_least) as bigint) as other_members
from cumulative
where at_least * 10 <= all_members and all_members >= 20
group by community_id
