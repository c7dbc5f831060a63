-- Each spelling of a community's name, and the community that it stands for.
-- A repository is known by its id; an event without one joins the earliest id
-- seen under its name.
with

spellings as (
    select
        platform,
        community,
        repo_id,
        {{ name_key('platform', 'community') }} as community_key,
        cast(sum(actions) as bigint) as actions,
        min(first_epoch) as first_epoch,
        max(last_epoch) as last_epoch,
        max(month_id) as last_month_id
    from {{ ref('int_community_spellings') }}
    group by platform, community, repo_id
),

earliest as (
    select
        platform,
        community_key,
        repo_id
    from spellings
    where repo_id is not null
    qualify row_number() over (
        partition by platform, community_key order by first_epoch, repo_id
    ) = 1
),

resolved as (
    select
        spellings.*,
        coalesce(spellings.repo_id, earliest.repo_id) as resolved_repo_id
    from spellings
    left join earliest
        on
            spellings.platform = earliest.platform
            and spellings.community_key = earliest.community_key
)

select
    *,
    case
        when resolved_repo_id is null
            then {{ hash_key(['platform', "'name'", 'community_key']) }}
        else {{ hash_key(['platform', "'id'", 'resolved_repo_id']) }}
    end as community_id
from resolved
