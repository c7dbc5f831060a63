select
    a.platform,
    projected.dimension,
    projected.place,
    a.community as a,
    b.community as b,
    round(projected.alignment, 6) as alignment,
    cast(null as string) as reason
from {{ ref('projected_communities') }} as projected
inner join {{ ref('int_communities') }} as a on projected.community_id = a.community_id
inner join {{ ref('int_communities') }} as b on projected.partner_id = b.community_id

union all

select
    platform,
    dimension,
    1 as place,
    a,
    b,
    cast(null as double) as alignment,
    problem as reason
from {{ ref('int_dimension_seeds') }}
where problem is not null
