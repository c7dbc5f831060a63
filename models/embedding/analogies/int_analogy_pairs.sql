-- The built-in and the workspace's analogy pairs, placed in the vocabulary.
with

listed as (
    {% for pairs in [ref('analogy_pairs'), source('workspace', 'analogies')] %}
        select
            platform,
            family,
            {{ name_key('platform', 'a') }} as a_key,
            {{ name_key('platform', 'b') }} as b_key
        from {{ pairs }}
        {{ 'union distinct' if loop.first }}
    {% endfor %}
),

known as (
    select
        communities.platform,
        communities.community_key,
        vocabulary.position
    from {{ ref('int_vocabulary') }} as vocabulary
    inner join {{ ref('int_communities') }} as communities
        on vocabulary.community_id = communities.community_id
)

select
    listed.*,
    a.position as a_position,
    b.position as b_position
from listed
inner join {{ source('workspace', 'settings') }} as settings
    on listed.platform = settings.platform
left join known as a
    on listed.platform = a.platform and listed.a_key = a.community_key
left join known as b
    on listed.platform = b.platform and listed.b_key = b.community_key
where listed.a_key != listed.b_key
