select
    months.platform,
    communities.community,
    {{ month_date('months.month_id') }} as month,
    months.users,
    months.actions,
    count(holes.community_id) > 0 as is_missing
from {{ ref('int_community_months') }} as months
inner join {{ ref('int_communities') }} as communities
    on months.community_id = communities.community_id
left join {{ ref('int_holes') }} as holes
    on
        months.community_id = holes.community_id
        and holes.first_day_id < {{ day_id(month_date('months.month_id + 1')) }}
        and holes.last_day_id >= {{ day_id(month_date('months.month_id')) }}
group by
    months.platform,
    communities.community,
    months.month_id,
    months.users,
    months.actions
