-- Replies per platform, by whether they could be compared with their parent.
select
    platform,
    status,
    count(*) as replies
from {{ ref('int_replies') }}
group by platform, status
