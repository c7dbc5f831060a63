-- One row per reply to a comment of the same month or an earlier one.
-- `chance_user_id` is the parent that chance would have given it: the author of the
-- next reply in its community and month, in a fixed random order. Shuffling the real
-- parents would not do, as a busy user's replies to themselves are left out.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_reply_plan')) }}

{% set shuffled -%}
    partition by replies.month_id, aliases.community_id
    order by {{ scrambled('coalesce(replies.id, replies.user_id)') }}, replies.user_id
{%- endset %}

with

batch as (
    select
        months.platform,
        max(months.month_id) as last_month_id
    from {{ ref('int_reply_plan') }} as months
    where {{ in_batch('months') }}
    group by months.platform
),

-- Where it is not known when scores were read: the days on which, or in whose month,
-- nine in ten still have the score of 1 that a comment starts with.
unmoved_days as (
    select day_id
    from (
        select
            counts.month_id,
            cast(floor(counts.hour_id / 24) as int) as day_id,
            sum(counts.scores) as scores,
            sum(counts.unmoved_scores) as unmoved
        from {{ ref('int_record_counts') }} as counts
        inner join batch on counts.platform = batch.platform
        group by counts.month_id, cast(floor(counts.hour_id / 24) as int)
    ) as days
    qualify
        (scores >= 100 and unmoved >= 0.9 * scores) or (
            sum(scores) over (partition by month_id) >= 20
            and sum(unmoved) over (partition by month_id)
            >= 0.9 * sum(scores) over (partition by month_id)
        )
),

parents as (
    select
        comments.month_id,
        comments.id,
        comments.epoch,
        comments.score,
        comments.user_id,
        coalesce(comments.was_read_early, unmoved_days.day_id is not null)
            as was_read_early,
        comments.left_out = 'by [deleted]' as is_deleted
    from {{ ref('int_actions') }} as comments
    inner join batch
        on
            comments.platform = batch.platform
            and comments.month_id <= batch.last_month_id
    left join unmoved_days
        on cast(floor(comments.epoch / 86400) as int) = unmoved_days.day_id
    where comments.id in (
        select replies.parent_id
        from {{ ref('int_actions') }} as replies
        where {{ in_batch('replies') }} and replies.parent_id is not null
    )
)

select
    replies.platform,
    replies.month_id,
    cast(floor(replies.epoch / 86400) as int) as day_id,
    aliases.community_id,
    replies.user_id,
    parents.user_id as parent_user_id,
    coalesce(
        lead(replies.user_id) over ({{ shuffled }}),
        first_value(replies.user_id) over ({{ shuffled }})
    ) as chance_user_id,
    case
        when parents.id is null then 'parent missing'
        when parents.is_deleted then 'parent deleted'
        when parents.user_id is null then 'parent by a bot'
        when parents.user_id = replies.user_id then 'reply to oneself'
        when parents.score is null or replies.score is null then 'no score'
        when
            parents.was_read_early
            or coalesce(replies.was_read_early, unmoved_days.day_id is not null)
            then 'score read too early'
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
inner join {{ ref('int_community_aliases') }} as aliases
    on {{ is_alias_of('aliases', 'replies') }}
left join
    unmoved_days
    on cast(floor(replies.epoch / 86400) as int) = unmoved_days.day_id
left join parents
    on replies.parent_id = parents.id and replies.month_id >= parents.month_id
where
    {{ in_batch('replies') }}
    and replies.parent_id is not null
    and replies.user_id is not null
