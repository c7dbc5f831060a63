-- Each seed pair, placed in the vocabulary, or the reason why it cannot be used.
with

listed as (
    {% for seeds in [source('workspace', 'dimensions'), ref('dimension_seeds')] %}
        select
            platform,
            dimension,
            a,
            b,
            {{ loop.index }} as precedence
        from {{ seeds }}
        {{ 'union all' if loop.first }}
    {% endfor %}
),

seeds as (
    select *
    from listed
    qualify precedence = min(precedence) over (partition by platform, lower(dimension))
),

known as (
    select
        communities.platform,
        communities.community_key,
        vectors.position,
        vectors.vector
    from {{ ref('int_communities') }} as communities
    left join {{ ref('int_whole_vectors') }} as vectors
        on communities.community_id = vectors.community_id
)

select
    seeds.platform,
    seeds.dimension,
    seeds.a,
    seeds.b,
    a.position as a_position,
    b.position as b_position,
    case
        when not embeddings.is_usable then embeddings.problem
        {% for side in ['a', 'b'] %}
            when {{ side }}.community_key is null
                then 'The data has no community named ' || seeds.{{ side }} || '.'
            when {{ side }}.position is null
                then seeds.{{ side }} || ' is outside the vocabulary.'
        {% endfor %}
        when a.vector = b.vector
            then 'Both ends have the same vector, so they give no direction.'
        when not embeddings.is_large_enough
            then 'There is too little data to test whether it is reliable.'
    end as problem
from seeds
inner join {{ ref('int_embeddings') }} as embeddings
    on seeds.platform = embeddings.platform and embeddings.scope = 'whole'
{% for side in ['a', 'b'] %}
    left join known as {{ side }}
        on
            seeds.platform = {{ side }}.platform
            and {{ side }}.community_key
            = {{ name_key('seeds.platform', 'seeds.' ~ side) }}
{% endfor %}
