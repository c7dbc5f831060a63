{#
  Weighted sums of vectors, the one step of a score that runs outside SQL.
  `members` has the columns in `by`, a vector_id and a weight. `vectors` has a
  vector and a vector_id, which counts from 0. Each macro is a whole select.
#}

{# A row per group, with `norm`: the length of its sum. #}
{% macro sum_norms(members, vectors, by) %}
    {% do return(adapter.dispatch('vector_sums')(
        'norm', members, vectors, by | join(', ')
    )) %}
{% endmacro %}

{# A row per group, with `direction`: its sum scaled to length 1. #}
{% macro sum_directions(members, vectors, by) %}
    {% do return(adapter.dispatch('vector_sums')(
        'direction', members, vectors, by | join(', ')
    )) %}
{% endmacro %}

{# A row per member, with its vector_id and `norm`: the length of the others' sum. #}
{% macro sum_norms_without(members, vectors, by) %}
    {% do return(adapter.dispatch('vector_sums')(
        'norms_without', members, vectors, by | join(', ')
    )) %}
{% endmacro %}


{% macro default__vector_sums(function, members, vectors, by) -%}
    {%- set call -%}
        gs_{{ function }}(vector_ids, weights, (
            select max(gs_put(
                (select cast(uuid() as string)),
                (select max(vector_id) + 1 from {{ vectors }}),
                vector_id,
                vector
            ))
            from {{ vectors }}
        ))
    {%- endset -%}
    select
        {{ by }},
        {% if function == 'norms_without' -%}
            unnest(vector_ids) as vector_id,
            unnest({{ call }}) as norm
        {%- else -%}
            {{ call }} as {{ function }}
        {%- endif %}
    from (
        select
            {{ by }},
            list(vector_id) as vector_ids,
            list(cast(weight as double)) as weights
        from {{ members }}
        group by {{ by }}
    )
{%- endmacro %}
