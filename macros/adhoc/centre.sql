{# The steps from `members` to their weighted sum, and to what lies near it. #}

{% macro adhoc_centre() %}
    placed as materialized (
        select members.community, members.weight, vectors.vector
        from main.community_vectors as vectors
        inner join members
            on
                vectors.platform = members.platform
                and vectors.community = members.community
    ),

    centre as materialized (
        select list(total order by axis) as total, sqrt(sum(total * total)) as norm
        from (
            select axis, sum(weight * part) as total
            from (
                select
                    weight / nullif((select sum(abs(weight)) from placed), 0) as weight,
                    unnest(vector) as part,
                    generate_subscripts(vector, 1) as axis
                from placed
            )
            group by axis
        )
    )
{% endmacro %}


{# A last step and a select: the first `n` communities besides the members. #}
{% macro adhoc_nearest(favours_popular=false) %}
    {{ adhoc_centre() }},

    direction as materialized (
        select
            checked.platform,
            cast(list_transform(total, lambda part: part / norm) as float[]) as vector
        from checked, centre
        where case
            when norm > 1e-9 then true
            when norm is null and not exists (from placed) then error(
                'None of the user''s communities is in the vocabulary.'
            )
            else error('These vectors cancel out, so their sum has no direction.')
        end
    ),

    cosines as (
        select
            vectors.platform,
            vectors.community,
            round(list_inner_product(vectors.vector, direction.vector)::double, 6)
                as cosine
        from main.community_vectors as vectors
        inner join direction on vectors.platform = direction.platform
    ),

    best as (
        select
            known.community,
            known.label,
            known.users,
            cosines.cosine,
            cosines.cosine {{ '+ 0.2 * ln(known.users)' if favours_popular }} as merit
        from cosines
        inner join main.communities as known
            on cosines.platform = known.platform and cosines.community = known.community
        anti join members on cosines.community = members.community
        order by merit desc, known.community asc
        limit n
    )

    select
        row_number() over (order by best.merit desc, best.community asc) as place,
        best.community,
        best.label,
        best.cosine,
        best.users
    from best
    order by place
{% endmacro %}
