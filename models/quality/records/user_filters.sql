-- The filters in the order that they apply, each with the users that it removes.
with

outcomes as (
    select
        users.platform,
        case
            when not users.is_counted then 1
            when totals.user_id is null then 2
            when totals.communities < settings.min_communities then 3
            when not totals.is_scoreable then 4
            when not embeddings.is_usable then 5
            else 6
        end as step,
        count(*) as users
    from {{ ref('int_users') }} as users
    inner join {{ source('workspace', 'settings') }} as settings
        on users.platform = settings.platform
    inner join {{ ref('int_embeddings') }} as embeddings
        on users.platform = embeddings.platform and embeddings.scope = 'whole'
    left join {{ ref('int_user_totals') }} as totals on users.user_id = totals.user_id
    group by users.platform, step
)

select
    settings.platform,
    filters.step,
    filters.description,
    cast(
        sum(case when outcomes.step = filters.step then outcomes.users else 0 end)
        as bigint
    ) as users_removed,
    cast(
        sum(case when outcomes.step > filters.step then outcomes.users else 0 end)
        as bigint
    ) as users_left
from {{ source('workspace', 'settings') }} as settings
cross join (
    values
    (1, 'bots, and users whose records were all skipped'),
    (2, 'no action in the vocabulary'),
    (3, 'too few communities'),
    (4, 'too few actions'),
    (5, 'embedding not usable')
) as filters (step, description)
left join outcomes on settings.platform = outcomes.platform
group by settings.platform, filters.step, filters.description
