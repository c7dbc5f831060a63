-- Each user's compared replies per stratum, and those of them in the follow-up.
{{ user_batches(ref('int_replies')) }}

select
    replies.platform,
    replies.user_id,
    replies.stratum,
    count(*) as replies,
    count(case when replies.outscores_parent then 1 end) as exceptional,
    count(later.month_id) as later_replies,
    count(case when replies.outscores_parent then later.month_id end)
        as later_exceptional
from {{ ref('int_replies') }} as replies
left join {{ ref('int_follow_up') }} as later
    on replies.month_id = later.month_id and replies.platform = later.platform
where replies.status = 'compared' and {{ in_batch('replies') }}
group by replies.platform, replies.user_id, replies.stratum
