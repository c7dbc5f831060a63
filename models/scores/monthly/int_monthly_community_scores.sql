-- Each month's community scores, from all users (where `half` is null) and from each
-- of two fixed halves of them, which show how reliable one month's score is.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_monthly_score_plan')) }}

with

members as (
    select
        activity.platform,
        activity.month_id,
        activity.community_id,
        activity.weight,
        scores.gs_score,
        scores.corrected_score,
        case when halves.is_split then cast(activity.user_id % 2 as int) end as half
    from {{ ref('stg_activity') }} as activity
    inner join {{ ref('int_monthly_user_scores') }} as scores
        on activity.user_id = scores.user_id and activity.month_id = scores.month_id
    cross join (values (true), (false)) as halves (is_split)
    where {{ in_batch('activity') }} and {{ in_batch('scores') }}
)

{{ community_scores('members', ['platform', 'month_id', 'community_id', 'half']) }}
