{#
  A select that scores each user in each slice. `actions` is a relation or a CTE with
  the columns of the view `actions` and a `slice` of any type.
#}
{% macro score_slices(actions) -%}
    {#- A view is run by whoever reads it, and their DuckDB has no Python. -#}
    {{ gs_warehouse.slice_scores(
        actions,
        users=ref('gs_warehouse', 'int_users'),
        communities=ref('gs_warehouse', 'int_communities'),
        vectors=ref('gs_warehouse', 'int_whole_vectors'),
        settings=source('workspace', 'settings'),
        plain_sql=target.type == 'duckdb' and config.get('materialized') == 'view',
    ) }}
{%- endmacro %}


{#
  What the dbt macro and the stored one share. Names are matched as in a build. A user
  that the build lacks, a stranger, is scored all the same; such a community has no vector.
#}
{% macro slice_scores(actions, users, communities, vectors, settings, plain_sql) -%}
    {%- set name_key = gs_warehouse.name_key -%}
    {%- set fail = gs_warehouse.default__fail if plain_sql else gs_warehouse.fail -%}
    select * from (
        with

        gs_given as (
            select
                cast(given.platform as string) as platform,
                cast(given.user_name as string) as user_name,
                cast(given.community as string) as community,
                given.slice,
                cast(given.actions as double) as actions,
                cast(given.weight as double) as weight
            from {{ actions }} as given
        ),

        {# Keys are far quicker to group than names, so only a stranger keeps theirs. #}
        keyed as (
            select
                gs_given.platform,
                users.user_id,
                case when users.user_id is null then gs_given.user_name end as stranger,
                communities.community_id,
                gs_given.slice,
                gs_given.actions,
                gs_given.weight
            from gs_given
            left join {{ users }} as users
                on {{ gs_warehouse.is_named('users', 'gs_given') }}
            left join {{ communities }} as communities
                on
                    gs_given.platform = communities.platform
                    and {{ name_key('gs_given.platform', 'gs_given.community') }}
                    = {{ name_key('communities.platform', 'communities.community') }}
            where case
                {% for condition, problem in [
                    (
                        'gs_given.user_name is null or gs_given.community is null',
                        'no user_name or community'
                    ),
                    (
                        'not coalesce(actions between 0 and 1e15'
                        ~ ' and actions = floor(actions), false)',
                        'actions that are not a whole number from 0'
                    ),
                    (
                        'not coalesce(weight between 0 and 1e100, false)',
                        'a weight that is null, negative or not finite'
                    ),
                ] %}
                    when {{ condition }} then {{ fail(
                        "'score_slices was given a row with " ~ problem
                        ~ ". Correct it, or leave it out.'"
                    ) }}
                {% endfor %}
                else actions > 0
            end
        ),

        spelled as (
            select
                platform,
                user_id,
                stranger,
                community_id,
                slice,
                sum(actions) as actions,
                {{ gs_warehouse.weight_sums('keyed') }}
            from keyed
            group by platform, user_id, stranger, community_id, slice
        ),

        strangers as (
            select
                names.platform,
                names.stranger,
                min(names.stranger) over (
                    partition by
                        names.platform, {{ name_key('names.platform', 'names.stranger') }}
                ) as user_name
            from (
                select distinct platform, stranger from spelled where user_id is null
            ) as names
            left join {{ settings }} as settings on names.platform = settings.platform
            where case
                when settings.platform is not null then true
                else {{ fail(
                    "'score_slices was given the platform ' || coalesce(names.platform, 'null')"
                    ~ " || ', which is not in the table platforms.'"
                ) }}
            end
        ),

        grouped as (
            select * from spelled where user_id is not null
            union all
            select
                platform,
                user_id,
                strangers.user_name as stranger,
                community_id,
                slice,
                sum(actions) as actions,
                sum(weight) as weight,
                sum(square_weight) as square_weight
            from spelled
            inner join strangers using (platform, stranger)
            group by platform, user_id, strangers.user_name, community_id, slice
        ),

        scores as (
            {{ gs_warehouse.score_groups(
                'grouped', ['user_id', 'stranger', 'slice'], vectors, settings, plain_sql
            ) }}
        )

        select
            scores.platform,
            coalesce(users.user_name, scores.stranger) as user_name,
            scores.slice,
            scores.actions,
            scores.communities,
            scores.gs_score,
            scores.corrected_score,
            scores.score_error,
            scores.coherence,
            1e0 * scores.actions / scores.total_actions as vocabulary_share
        from scores
        left join {{ users }} as users on scores.user_id = users.user_id
    ) as slices
{%- endmacro %}
