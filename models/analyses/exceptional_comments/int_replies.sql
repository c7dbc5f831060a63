-- One row per reply to a comment of the same month or an earlier one.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_reply_plan')) }}

with

batch as (
    select
        months.platform,
        max(months.month_id) as last_month_id
    from {{ ref('int_reply_plan') }} as months
    where {{ in_batch('months') }}
    group by months.platform
),

parents as (
    select
        comments.month_id,
        comments.id,
        comments.epoch,
        comments.score,
        comments.user_id,
        comments.left_out = 'by [deleted]' as is_deleted
    from {{ ref('int_actions') }} as comments
    inner join batch
        on
            comments.platform = batch.platform
            and comments.month_id <= batch.last_month_id
    where comments.id in (
        select replies.parent_id
        from {{ ref('int_actions') }} as replies
        where {{ in_batch('replies') }} and replies.parent_id is not null
    )
)

select
    replies.platform,
    replies.month_id,
    replies.id,
    replies.community_id,
    replies.user_id,
    parents.user_id as parent_user_id,
    case
        when parents.id is null then 'parent missing'
        when parents.is_deleted then 'parent deleted'
        when parents.user_id is null then 'parent by a bot'
        when parents.user_id = replies.user_id then 'reply to oneself'
        when parents.score is null or replies.score is null then 'no score'
        else 'compared'
    end as status,
    replies.score > parents.score as outscores_parent,
    -- The stratum: a bin of the parent's score, and one of the reply's delay.
    10 * case
        when parents.score <= 0 then 0
        when parents.score <= 1 then 1
        when parents.score <= 2 then 2
        when parents.score < 5 then 3
        when parents.score < 10 then 4
        when parents.score < 50 then 5
        else 6
    end + case
        when replies.epoch - parents.epoch < 600 then 1
        when replies.epoch - parents.epoch < 3600 then 2
        when replies.epoch - parents.epoch < 6 * 3600 then 3
        when replies.epoch - parents.epoch < 24 * 3600 then 4
        when replies.epoch - parents.epoch >= 24 * 3600 then 5
        else 0
    end as stratum
from {{ ref('int_actions') }} as replies
left join parents
    on replies.parent_id = parents.id and replies.month_id >= parents.month_id
where
    {{ in_batch('replies') }}
    and replies.parent_id is not null
    and replies.user_id is not null
