-- The embeddings that each platform should have, and whether there is enough data
-- to train them.
with

wanted as (
    select
        platform,
        'whole' as scope
    from {{ ref('int_periods') }}
    union all
    select
        platform,
        'prior' as scope
    from {{ ref('int_periods') }}
    where holds_out_pairs or cutoff is not null
),

vocabularies as (
    select
        embedding_id,
        platform,
        scope,
        count(*) as communities
    from {{ ref('int_vocabulary') }}
    group by embedding_id, platform, scope
),

members as (
    select
        embedding_id,
        count(*) as users,
        cast(sum(communities) as bigint) as pairs,
        count(case when is_scoreable then 1 end) as scoreable_users
    from {{ ref('int_user_totals') }}
    group by embedding_id
)

select
    {{ hash_key(['wanted.platform', 'wanted.scope']) }} as embedding_id,
    wanted.platform,
    wanted.scope,
    settings.has_own_vectors as is_supplied,
    coalesce(vocabularies.communities, 0) as communities,
    coalesce(members.users, 0) as users,
    coalesce(members.pairs, 0) as pairs,
    coalesce(members.scoreable_users, 0) as scoreable_users,
    coalesce(vocabularies.communities >= 20 and members.scoreable_users >= 200, false)
        as is_large_enough
from wanted
inner join {{ source('workspace', 'settings') }} as settings
    on wanted.platform = settings.platform
left join vocabularies
    on wanted.platform = vocabularies.platform and wanted.scope = vocabularies.scope
left join members on vocabularies.embedding_id = members.embedding_id
