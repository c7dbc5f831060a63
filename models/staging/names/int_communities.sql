-- One row per community, under the most frequent spelling of its latest name.
-- Where repositories share that name, the one seen last keeps it.
with

spellings as (
    select
        platform,
        community_id,
        resolved_repo_id,
        community_key,
        community,
        sum(actions) as actions,
        max(max(last_epoch)) over (partition by community_id, community_key)
            as last_epoch
    from {{ ref('int_community_aliases') }}
    group by platform, community_id, resolved_repo_id, community_key, community
),

latest as (
    select *
    from spellings
    qualify row_number() over (
        partition by community_id
        order by last_epoch desc nulls last, actions desc, community asc
    ) = 1
),

suffixed as (
    select
        *,
        case
            when row_number() over (
                partition by platform, community_key
                order by last_epoch desc nulls last, resolved_repo_id desc
            ) = 1 then ''
            else '#' || cast(resolved_repo_id as string)
        end as suffix
    from latest
)

select
    platform,
    community_id,
    community || suffix as community,
    community_key || suffix as community_key
from suffixed
