select
    months.platform,
    communities.community,
    {{ month_date('months.month_id') }} as month,
    months.users,
    months.actions,
    months.is_missing
from {{ ref('int_community_months') }} as months
inner join {{ ref('int_communities') }} as communities
    on months.community_id = communities.community_id
