{# `sum_moments` for a DuckDB that has no Python functions. It is several times slower. #}
{% macro plain_moments(members, vectors, by) -%}
    with

    numbered as materialized (
        select *, dense_rank() over (order by {{ by | join(', ') }}) as group_id
        from {{ members }}
    ),

    axes as (
        select group_id, axis, sum(weight * part) as total
        from (
            select
                group_id,
                weight,
                unnest(vector) as part,
                generate_subscripts(vector, 1) as axis
            from numbered
            inner join {{ vectors }} using (vector_id)
        )
        group by group_id, axis
    ),

    centres as (
        select group_id, list(total order by axis) as total, sum(total * total) as square
        from axes
        group by group_id
    ),

    products as (
        select
            numbered.*,
            centres.square,
            list_inner_product(vectors.vector::double[], centres.total) as product,
            centres.square / masses.mass as mean
        from numbered
        inner join (
            select group_id, sum(weight) as mass from numbered group by group_id
        ) as masses using (group_id)
        inner join centres using (group_id)
        inner join {{ vectors }} as vectors using (vector_id)
    )

    select
        {{ by | join(', ') }},
        sqrt(min(square)) as norm,
        sum(square_weight * pow(product - mean, 2)) / greatest(min(square), 1e-300)
            as spread
    from products
    group by {{ by | join(', ') }}
{%- endmacro %}
