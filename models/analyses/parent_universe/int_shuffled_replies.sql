-- Each reply to another user, beside the parent that chance would have given it: that
-- of the next such reply in its community and month, in a fixed random order.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_reply_plan')) }}

{% set shuffled -%}
    partition by platform, month_id, community_id order by draw, user_id, parent_user_id
{%- endset %}

with

replies as (
    select
        replies.platform,
        replies.month_id,
        replies.community_id,
        replies.user_id,
        replies.parent_user_id,
        {{ hash_key(['replies.id', 'replies.user_id']) }} as draw
    from {{ ref('int_replies') }} as replies
    where replies.parent_user_id != replies.user_id and {{ in_batch('replies') }}
)

select
    platform,
    month_id,
    community_id,
    user_id,
    parent_user_id,
    coalesce(
        lead(parent_user_id) over ({{ shuffled }}),
        first_value(parent_user_id) over ({{ shuffled }})
    ) as chance_user_id
from replies
