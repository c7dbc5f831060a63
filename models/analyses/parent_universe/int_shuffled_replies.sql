-- Each reply to another user, beside the parent that chance would have given it: the
-- author of the next reply in its community and month, in a fixed random order.
-- Shuffling the real parents would not do: a busy user is never their own.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_reply_plan')) }}

{% set shuffled -%}
    partition by platform, month_id, community_id order by draw, user_id, parent_user_id
{%- endset %}

with

drawn as (
    select
        replies.platform,
        replies.month_id,
        replies.community_id,
        replies.user_id,
        replies.parent_user_id,
        {{ scrambled('coalesce(replies.id, replies.user_id)') }} as draw
    from {{ ref('int_replies') }} as replies
    where {{ in_batch('replies') }}
),

paired as (
    select
        platform,
        month_id,
        community_id,
        user_id,
        parent_user_id,
        coalesce(
            lead(user_id) over ({{ shuffled }}),
            first_value(user_id) over ({{ shuffled }})
        )
            as chance_user_id
    from drawn
)

select * from paired
where parent_user_id != user_id
