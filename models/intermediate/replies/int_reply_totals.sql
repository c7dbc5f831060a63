-- Each user's compared replies per stratum, and those of them in the follow-up.
{{ user_batches(ref('int_replies')) }}

with

-- Equal totals of actions can hide a long slow life and a short busy one.
tenures as (
    select
        activity.user_id,
        {{ tenure_bin('count(distinct nullif(activity.month_id, 0))') }} as tenure
    from {{ ref('int_activity') }} as activity
    where
        activity.platform in (
            select counts.platform from {{ ref('int_reply_counts') }} as counts
        )
        and {{ in_batch('activity') }}
    group by activity.user_id
)

select
    replies.platform,
    replies.user_id,
    100 * tenures.tenure + replies.stratum as stratum,
    count(*) as replies,
    count(case when replies.outscores_parent then 1 end) as exceptional,
    count(later.month_id) as later_replies,
    count(case when replies.outscores_parent then later.month_id end)
        as later_exceptional
from {{ ref('int_replies') }} as replies
inner join tenures on replies.user_id = tenures.user_id
left join {{ ref('int_follow_up') }} as later
    on replies.month_id = later.month_id and replies.platform = later.platform
where replies.status = 'compared' and {{ in_batch('replies') }}
group by replies.platform, replies.user_id, tenures.tenure, replies.stratum
