{#
  `score_slices` on public tables. The steps are named gs_..., so that none hides the
  caller's table. It is DuckDB's SQL even where Spark runs the build.
#}
{% macro adhoc_score_slices() %}
    create or replace macro main.score_slices(table_name) as table
    with

    gs_vectors as materialized (
        select *, vector_id as community_id
        from (
            select platform, community, vector, row_number() over () as vector_id
            from main.community_vectors
        )
    ),

    gs_settings as (
        select
            platform,
            cast(vars ->> 'min_communities' as bigint) as min_communities,
            cast(vars ->> 'min_actions' as bigint) as min_actions
        from main.platforms
    ),

    {# Elsewhere a name has one spelling, so there is nothing to look up. #}
    gs_users as (
        select distinct platform, user_id, user_name
        from main.pairs
        where platform in ('reddit', 'github')
    ),

    gs_usable as (
        select given.*
        from query_table(table_name) as given
        left join main.analysis_status as status
            on given.platform = status.platform and status.analysis = 'scores'
        where case
            when not status.is_computed and given.platform is not null
                then error(status.platform || ': ' || status.reason)
            else true
        end
    )

    {{ slice_scores(
        'gs_usable', 'gs_users', 'gs_vectors', 'gs_vectors', 'gs_settings', true
    ) }}
{% endmacro %}
