select
    platform,
    status,
    replies
from {{ ref('int_reply_counts') }}
