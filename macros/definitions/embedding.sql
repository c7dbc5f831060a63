{#
  The steps from pairs to vectors, each a whole select. A platform has two embeddings,
  which take the same steps: 'whole' from all its pairs, and 'prior' from those that
  a prediction may know. `embedding_id` stands for a platform and one of these scopes.
#}

{# Each community's size. A linked user is active elsewhere too. #}
{% macro community_sizes(pairs) -%}
    select
        sizes.*,
        sizes.users - coalesce(unlinked.users, 0) as linked_users
    from (
        select
            platform,
            community_id,
            count(*) as users,
            cast(sum(actions) as bigint) as actions,
            cast(sum(stars) as bigint) as stars
        from {{ pairs }}
        group by platform, community_id
    ) as sizes
    left join (
        select community_id, count(*) as users
        from (
            select min(community_id) as community_id
            from {{ pairs }}
            group by user_id
            having count(*) = 1
        ) as loners
        group by community_id
    ) as unlinked on sizes.community_id = unlinked.community_id
{%- endmacro %}


{#
  The communities that get a vector: the top subreddits by actions, repositories by
  stars, and others by users; or all those that the workspace's vectors name.
#}
{% macro vocabulary(scope, sizes) -%}
    select
        {{ hash_key(['platform', literal(scope)]) }} as embedding_id,
        platform,
        community_id,
        cast(position as int) as position,
        own_vector
    from (
        select
            sizes.platform,
            sizes.community_id,
            own.vector as own_vector,
            settings.has_own_vectors,
            coalesce(
                settings.vocabulary_size,
                case when sizes.platform = 'reddit' then 10000 else 40000 end
            ) as vocabulary_size,
            row_number() over (
                partition by sizes.platform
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
        from {{ sizes }} as sizes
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
    ) as candidates
    where has_own_vectors or position < vocabulary_size
{%- endmacro %}


{# Each user's activity, in all and inside the vocabulary, and if it is enough to score. #}
{% macro user_totals(pairs, vocabulary) -%}
    {{ user_batches(pairs) }}
    select
        totals.*,
        {{ is_scoreable('totals.communities', 'totals.actions', 'totals.weight') }}
            as is_scoreable
    from (
        select
            pairs.platform,
            pairs.user_id,
            {{ score_totals('pairs', 'vocabulary.position is not null') }}
        from {{ pairs }} as pairs
        left join {{ vocabulary }} as vocabulary
            on pairs.community_id = vocabulary.community_id
        where {{ in_batch('pairs') }}
        group by pairs.platform, pairs.user_id
    ) as totals
    inner join {{ source('workspace', 'settings') }} as settings
        on totals.platform = settings.platform
    where totals.communities > 0
{%- endmacro %}


{# A row for each platform: whether there is enough data to train its embedding. #}
{% macro embedding_sizes(scope, vocabulary, totals) -%}
    select
        {{ hash_key(['settings.platform', literal(scope)]) }} as embedding_id,
        settings.platform,
        {{ literal(scope) }} as scope,
        settings.has_own_vectors as is_supplied,
        coalesce(vocabularies.communities, 0) as communities,
        coalesce(members.users, 0) as users,
        coalesce(members.pairs, 0) as pairs,
        coalesce(members.scoreable_users, 0) as scoreable_users,
        coalesce(vocabularies.communities >= 20 and members.scoreable_users >= 200, false)
            as is_large_enough
    from {{ source('workspace', 'settings') }} as settings
    left join (
        select platform, count(*) as communities
        from {{ vocabulary }}
        group by platform
    ) as vocabularies on settings.platform = vocabularies.platform
    left join (
        select
            platform,
            count(*) as users,
            cast(sum(communities) as bigint) as pairs,
            count(case when is_scoreable then 1 end) as scoreable_users
        from {{ totals }}
        group by platform
    ) as members on settings.platform = members.platform
{%- endmacro %}


{# The vectors that passed their tests: all that any score is made from. #}
{% macro usable_vectors(trained, vocabulary) -%}
    select
        row_number() over (
            order by trained.embedding_id, trained.replicate, trained.position
        ) - 1 as vector_id,
        trained.embedding_id,
        vocabulary.platform,
        trained.replicate,
        trained.position,
        vocabulary.community_id,
        trained.vector
    from {{ trained }} as trained
    inner join {{ vocabulary }} as vocabulary
        on
            trained.embedding_id = vocabulary.embedding_id
            and trained.position = vocabulary.position
    -- A replicate stands or falls with the first seed.
    where trained.embedding_id in (
        select embedding_id from {{ trained }} where replicate = 0 and problem is null
    )
{%- endmacro %}
