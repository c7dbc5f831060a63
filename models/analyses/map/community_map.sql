with

points as (
    select
        communities.platform,
        communities.community,
        communities.label,
        points.x,
        points.y,
        points.cluster,
        row_number() over (
            partition by communities.platform, points.cluster
            order by communities.users desc, communities.community asc
        ) as place
    from {{ ref('map_points') }} as points
    inner join {{ ref('int_communities') }} as keyed
        on points.community_id = keyed.community_id
    inner join {{ ref('communities') }} as communities
        on
            keyed.platform = communities.platform
            and keyed.community = communities.community
)

select
    platform,
    community,
    label,
    x,
    y,
    cluster,
    concat_ws(
        ', ',
        {% for place in [1, 2, 3] %}
            max(case when place = {{ place }} then label end) over (
                partition by platform, cluster
            ){{ ',' if not loop.last }}
        {% endfor %}
    ) as cluster_name
from points
