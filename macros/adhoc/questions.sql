{% macro adhoc_gs_score() %}
    create or replace macro main.gs_score(
        communities, weights := null, platform := null
    ) as table
    with
    {{ adhoc_listed_members('communities', 'weights') }},
    {{ adhoc_centre() }},

    {# A weight counts actions, and each action weighs 1. #}
    totals as (
        select
            count(*) as size,
            sum(weight) as weight,
            case when bool_and(weight = floor(weight)) then sum(weight) end
                as square_weight,
            sum(weight * weight) / pow(sum(weight), 2) as concentration
        from members
    ),

    sums as (
        select
            min(centre.norm) * sum(placed.weight) as norm,
            sum(placed.weight * pow(
                list_cosine_similarity(placed.vector::double[], centre.total)
                - centre.norm,
                2
            )) as spread
        from placed, centre
    ),

    scored as materialized (
        select
            checked.platform,
            totals.size,
            totals.concentration,
            {{ score_columns('totals', 'sums') }}
        from checked, totals, sums
    ),

    ranked as (
        select
            50 + 50e0 * sum(others.users * sign(scored.gs_score - others.gs_score))
            / sum(others.users) as gs_percentile
        from main.reference_scores as others
        inner join scored on others.platform = scored.platform
    )

    select
        scored.gs_score,
        ranked.gs_percentile,
        scored.size as communities,
        1 / concentration as effective_communities,
        scored.coherence,
        scored.corrected_score,
        scored.score_error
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
        select scores.*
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
        scored.gs_percentile,
        scored.corrected_score,
        scored.score_error
    from named
    cross join centre
    left join placed on named.community = placed.community
    left join scored on true
    order by named.weight desc, named.community asc
{% endmacro %}
