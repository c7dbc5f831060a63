{#
  Weighted sums of vectors, the one step of a score that runs outside SQL.
  `members` has the columns in `by`, a vector_id and a weight. `vectors` has a
  vector and a vector_id, which counts from 0. Each macro is a whole select.
#}

{# A row per group, with `norm`: the length of its sum. #}
{% macro sum_norms(members, vectors, by) %}
    {% do return(gs_warehouse.vector_sums('norm', members, vectors, by)) %}
{% endmacro %}

{#
  A row per group, with `norm` and `spread`: the sum over members of their
  square_weight times the squared gap between their cosine to the sum and the
  weighted mean of those cosines.
#}
{% macro sum_moments(members, vectors, by) %}
    {% do return(gs_warehouse.vector_sums('moments', members, vectors, by)) %}
{% endmacro %}

{# A row per group, with `direction`: its sum scaled to length 1. #}
{% macro sum_directions(members, vectors, by) %}
    {% do return(gs_warehouse.vector_sums('direction', members, vectors, by)) %}
{% endmacro %}

{# A row per member, with its vector_id and `norm`: the length of the others' sum. #}
{% macro sum_norms_without(members, vectors, by) %}
    {% do return(gs_warehouse.vector_sums('norms_without', members, vectors, by)) %}
{% endmacro %}


{% macro vector_sums(function, members, vectors, by) %}
    {% do return(adapter.dispatch('vector_sums', 'gs_warehouse')(
        function, members, vectors, by | join(', ')
    )) %}
{% endmacro %}

{% macro default__vector_sums(function, members, vectors, by) -%}
    {%- set call -%}
        gs_{{ function }}(
            vector_ids, weights, {{ 'square_weights, ' if function == 'moments' }}(
                select max(gs_put(
                    {{ gs_warehouse.vectors_handle(vectors) }},
                    (select max(vector_id) + 1 from {{ vectors }}),
                    vector_id,
                    vector
                ))
                from {{ vectors }}
            )
        )
    {%- endset -%}
    {%- if function == 'moments' -%}
        select {{ by }}, moments[1] as norm, moments[2] as spread from (
    {%- endif %}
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
            {{ 'list(square_weight::double) as square_weights,' if function == 'moments' }}
            list(weight::double) as weights
        from {{ members }}
        group by {{ by }}
    )
    {{ ')' if function == 'moments' }}
{%- endmacro %}


{#
  The name under which Python holds a table's vectors. A table is built once in a
  run, so models that run together can share it; a unit test brings its own.
#}
{% macro vectors_handle(vectors) -%}
    {{ gs_warehouse.literal(
        invocation_id ~ vectors ~ (model.unique_id if vectors is string else '')
    ) }}
{%- endmacro %}


{# A hook that frees the memory of vectors that no later model reads. #}
{% macro release_vectors(vectors) %}
    {% do return(adapter.dispatch('release_vectors', 'gs_warehouse')(vectors)) %}
{% endmacro %}

{% macro default__release_vectors(vectors) -%}
    select gs_release({{ vectors_handle(vectors) }})
{%- endmacro %}
