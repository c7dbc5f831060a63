{#
  The steps from `members` to their weighted sum, and to what lies near it.

  Reading the vectors is most of the cost, and DuckDB may repeat a step for each use
  of it. So `centre` is used once, and members are found by name alone, which lets
  the scan skip blocks.
#}

{% macro adhoc_centre() %}
    placed as (
        select members.community, members.weight, vectors.vector
        from main.community_vectors as vectors
        inner join members on vectors.community = members.community
        where contains([members.platform], vectors.platform)
    ),

    centre as (
        select
            list(total order by axis) as total,
            sqrt(sum(total * total)) / nullif(min(mass), 0) as norm
        from (
            select axis, sum(weight * part) as total, sum(abs(weight)) as mass
            from (
                select
                    weight,
                    unnest(vector) as part,
                    generate_subscripts(vector, 1) as axis
                from placed
            )
            group by axis
        )
    )
{% endmacro %}


{#
  The last steps and a select: the first `n` communities besides the members. With
  `favours_popular`, it is the method 'recommend' of gs_warehouse.prediction.
#}
{% macro adhoc_nearest(favours_popular=false) %}
    {{ adhoc_centre() }},

    direction as (
        select
            case
                when total is null
                    then error('None of the user''s communities is in the vocabulary.')
                when norm > 1e-9 then list_transform(
                    total, lambda part: part / sqrt(list_inner_product(total, total))
                )
                else error('These vectors cancel out, so their sum has no direction.')
            end::float[] as vector
        from centre, checked
    ),

    cosines as (
        select
            vectors.community,
            vectors.label,
            vectors.users,
            list_inner_product(vectors.vector, (from direction))::double as cosine
        from main.community_vectors as vectors
        where contains((select [checked.platform] from checked), vectors.platform)
    ),

    best as (
        select
            cosines.*,
            cosines.cosine {{ '+ 0.2 * ln(cosines.users)' if favours_popular }} as merit
        from cosines
        anti join members on cosines.community = members.community
        order by merit desc, cosines.community asc
        limit n
    )

    select
        row_number() over (order by best.merit desc, best.community asc) as place,
        best.community,
        best.label,
        round(best.cosine, 6) as cosine,
        best.users
    from best
    order by place
{% endmacro %}
