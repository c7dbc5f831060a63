select
    platform,
    status,
    count(*) as replies
from {{ ref('int_replies') }}
group by platform, status
