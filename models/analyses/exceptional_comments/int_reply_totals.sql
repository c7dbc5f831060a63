-- Each user's compared replies per stratum, and those of them in the follow-up.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('int_replies')) }}

with

later as (
    select
        platform,
        {{ each_integer('first_day_id', 'last_day_id') }} as day_id
    from {{ ref('int_timeline') }}
    where is_follow_up
),

totals as (
    select
        replies.user_id,
        replies.stratum,
        count(*) as replies,
        count(case when replies.outscores_parent then 1 end) as exceptional,
        count(later.day_id) as later_replies,
        count(case when replies.outscores_parent then later.day_id end)
            as later_exceptional
    from {{ ref('int_replies') }} as replies
    left join later
        on replies.day_id = later.day_id and replies.platform = later.platform
    where replies.status = 'compared' and {{ in_batch('replies') }}
    group by replies.user_id, replies.stratum
),

-- Equal totals of actions can hide a long slow life and a short busy one.
tenures as (
    select
        months.platform,
        months.user_id,
        {{ tenure_bin('count(distinct nullif(months.month_id, 0))') }} as tenure
    from {{ ref('int_user_spellings') }} as months
    where months.actions > 0 and {{ in_batch('months') }}
    group by months.platform, months.user_id
)

select
    tenures.platform,
    totals.user_id,
    100 * tenures.tenure + totals.stratum as stratum,
    totals.replies,
    totals.exceptional,
    totals.later_replies,
    totals.later_exceptional
from totals
inner join tenures on totals.user_id = tenures.user_id
