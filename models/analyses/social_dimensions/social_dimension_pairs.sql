select
    a.platform,
    projected.dimension,
    projected.place,
    a.community as a,
    b.community as b,
    round(projected.alignment, 6) as alignment,
    case
        when projected.reliability < {{ least_reliability() }}
            then
                'It is not reliable: two halves of the users must agree on it at '
                || '{{ least_reliability() }} or more.'
    end as reason,
    round(projected.reliability, 6) as reliability
from {{ ref('projected_communities') }} as projected
inner join {{ ref('int_communities') }} as a on projected.community_id = a.community_id
inner join {{ ref('int_communities') }} as b on projected.partner_id = b.community_id
where projected.reliability >= {{ least_reliability() }} or projected.place = 1

union all

select
    platform,
    dimension,
    1 as place,
    a,
    b,
    cast(null as double) as alignment,
    problem as reason,
    cast(null as double) as reliability
from {{ ref('int_dimension_seeds') }}
where problem is not null
