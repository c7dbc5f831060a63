-- One row per reply to a comment of the same month or an earlier one.
-- `chance_user_id` is the parent that chance would have given it: the author of the
-- next reply in its community and month, in a fixed random order. Shuffling the real
-- parents would not do, as a busy user's replies to themselves are left out.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_reply_plan')) }}

with

-- Where it is not known when scores were read: the days on which, or in whose month,
-- nine in ten still have the score of 1 that a comment starts with.
unmoved_days as (
    select
        platform,
        day_id
    from (
        select
            platform,
            month_id,
            {{ epoch_day('hour_id * 3600') }} as day_id,
            sum(scores) as scores,
            sum(unmoved_scores) as unmoved
        from {{ ref('int_record_counts') }}
        group by platform, month_id, day_id
    ) as days
    qualify
        (scores >= 100 and unmoved >= 0.9 * scores) or (
            sum(scores) over (partition by platform, month_id) >= 20
            and sum(unmoved) over (partition by platform, month_id)
            >= 0.9 * sum(scores) over (partition by platform, month_id)
        )
),

replies as (
    select
        actions.platform,
        actions.month_id,
        actions.epoch,
        actions.parent_id,
        actions.user_id,
        actions.score,
        actions.was_read_early,
        aliases.community_id,
        {{ scrambled('coalesce(actions.id, actions.user_id)') }} as draw
    from {{ ref('int_actions') }} as actions
    inner join {{ ref('int_community_aliases') }} as aliases
        on {{ is_alias_of('aliases', 'actions') }}
    where
        {{ in_batch('actions') }}
        and actions.parent_id is not null
        and actions.user_id is not null
),

compared as (
    select
        replies.platform,
        replies.month_id,
        {{ epoch_day('replies.epoch') }} as day_id,
        replies.community_id,
        replies.user_id,
        replies.draw,
        parents.user_id as parent_user_id,
        case
            when parents.id is null then 'parent missing'
            when parents.left_out = 'by [deleted]' then 'parent deleted'
            when parents.user_id is null then 'parent by a bot'
            when parents.user_id = replies.user_id then 'reply to oneself'
            when parents.score is null or replies.score is null then 'no score'
            when
                coalesce(parents.was_read_early, parent_days.day_id is not null)
                or coalesce(replies.was_read_early, own_days.day_id is not null)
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
    from replies
    left join {{ ref('int_actions') }} as parents
        on
            replies.parent_id = parents.id
            and replies.platform = parents.platform
            and replies.month_id >= parents.month_id
    {% for days, side in [('own_days', 'replies'), ('parent_days', 'parents')] %}
        left join unmoved_days as {{ days }}
            on
                replies.platform = {{ days }}.platform
                and {{ epoch_day(side ~ '.epoch') }} = {{ days }}.day_id
    {% endfor %}
)

select
    platform,
    month_id,
    day_id,
    community_id,
    user_id,
    parent_user_id,
    coalesce(lead(user_id) over shuffled, first_value(user_id) over shuffled)
        as chance_user_id,
    status,
    outscores_parent,
    stratum
from compared
window shuffled as (partition by community_id, month_id order by draw, user_id)
