{% macro adhoc_gs_score() %}
    create or replace macro main.gs_score(
        communities, weights := null, platform := null
    ) as table
    with
    {{ adhoc_listed_members('communities', 'weights') }},
    {{ adhoc_centre() }},

    scored as materialized (
        select
            checked.platform,
            round(centre.norm, 6) as gs_score,
            shares.size,
            shares.concentration,
            centre.norm
        from checked, centre, (
            select count(*) as size, sum(share * share) as concentration
            from (select weight / sum(weight) over () as share from members)
        ) as shares
    ),

    ranked as (
        select
            50 + 50e0 * avg(sign(scored.gs_score - users.gs_score)) as gs_percentile
        from main.user_scores as users
        inner join scored on users.platform = scored.platform
    )

    select
        scored.gs_score,
        ranked.gs_percentile,
        scored.size as communities,
        1 / concentration as effective_communities,
        0e0 + round((norm * norm - concentration) / nullif(1 - concentration, 0), 6)
            as coherence
    from scored, ranked
{% endmacro %}


{% macro adhoc_neighbours() %}
    create or replace macro main.neighbours(
        community, n := 10, platform := null
    ) as table
    with
    {{ adhoc_listed_members('[community]', 'null') }},
    {{ adhoc_nearest() }}
{% endmacro %}


{% macro adhoc_analogy() %}
    create or replace macro main.analogy(a, b, c, n := 10, platform := null) as table
    with
    {{ adhoc_listed_members(
        '[a::varchar, b::varchar, c::varchar]', '[-1, 1, 1]', may_subtract=true
    ) }},
    {{ adhoc_nearest() }}
{% endmacro %}


{% macro adhoc_vector_sum() %}
    create or replace macro main.vector_sum(
        communities, weights := null, n := 10, platform := null
    ) as table
    with
    {{ adhoc_listed_members('communities', 'weights', may_subtract=true) }},
    {{ adhoc_nearest() }}
{% endmacro %}


{% macro adhoc_recommend() %}
    create or replace macro main.recommend(
        communities, weights := null, n := 10, platform := null
    ) as table
    with
    {{ adhoc_listed_members('communities', 'weights') }},
    {{ adhoc_nearest(favours_popular=true) }}
{% endmacro %}


{% macro adhoc_recommend_for_user() %}
    create or replace macro main.recommend_for_user(
        user_name, n := 10, platform := null
    ) as table
    with
    {{ adhoc_user_members() }},
    {{ adhoc_nearest(favours_popular=true) }}
{% endmacro %}


{% macro adhoc_user_profile() %}
    create or replace macro main.user_profile(user_name, platform := null) as table
    with
    {{ adhoc_user_members() }},
    {{ adhoc_centre() }},

    scored as (
        select scores.gs_score, scores.gs_percentile
        from main.user_scores as scores
        inner join wanted on scores.user_id = wanted.user_id
        inner join checked on scores.platform = checked.platform
    ),

    named as (
        select known.community, known.label, members.weight
        from main.communities as known
        inner join members
            on known.platform = members.platform and known.community = members.community
    )

    select
        named.community,
        named.label,
        cast(named.weight as bigint) as actions,
        named.weight / sum(named.weight) over () as share,
        round(list_cosine_similarity(placed.vector::double[], centre.total), 6)
            as cosine,
        scored.gs_score,
        scored.gs_percentile
    from named
    cross join centre
    left join placed on named.community = placed.community
    left join scored on true
    order by named.weight desc, named.community asc
{% endmacro %}
