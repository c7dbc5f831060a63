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
  that the build lacks is scored all the same; such a community has no vector.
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

        grouped as (
            select
                platform,
                {{ name_key('platform', 'user_name') }} as user_key,
                {{ name_key('platform', 'community') }} as community_key,
                slice,
                min(user_name) as user_name,
                sum(actions) as actions,
                {{ gs_warehouse.weight_sums('gs_given') }}
            from gs_given
            where case
                {% for condition, problem in [
                    ('user_name is null or community is null', 'no user_name or community'),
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
            group by
                platform,
                {{ name_key('platform', 'user_name') }},
                {{ name_key('platform', 'community') }},
                slice
        ),

        spellings as (
            select
                grouped.platform,
                grouped.user_key,
                coalesce(min(users.user_name), min(grouped.user_name)) as user_name
            from (
                select platform, user_key, min(user_name) as user_name
                from grouped
                group by platform, user_key
            ) as grouped
            left join {{ users }} as users
                on
                    grouped.platform = users.platform
                    and grouped.user_key = {{ name_key('users.platform', 'users.user_name') }}
            left join {{ settings }} as settings on grouped.platform = settings.platform
            where case
                when settings.platform is not null then true
                else {{ fail(
                    "'score_slices was given the platform ' || coalesce(grouped.platform, 'null')"
                    ~ " || ', which is not in the table platforms.'"
                ) }}
            end
            group by grouped.platform, grouped.user_key
        ),

        sliced as (
            select grouped.*, communities.community_id
            from grouped
            left join {{ communities }} as communities
                on
                    grouped.platform = communities.platform
                    and grouped.community_key
                    = {{ name_key('communities.platform', 'communities.community') }}
        ),

        scores as (
            {{ gs_warehouse.score_groups(
                'sliced', ['user_key', 'slice'], vectors, settings, plain_sql
            ) }}
        )

        select
            scores.platform,
            spellings.user_name,
            scores.slice,
            scores.actions,
            scores.communities,
            scores.gs_score,
            scores.corrected_score,
            scores.score_error,
            scores.coherence,
            1e0 * scores.actions / scores.total_actions as vocabulary_share
        from scores
        inner join spellings
            on {{ gs_warehouse.same_keys('scores', 'spellings', ['platform', 'user_key']) }}
    ) as slices
{%- endmacro %}
