-- Each month's scores, from that month's actions and the whole-period embedding.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_monthly_score_plan')) }}

with

members as (
    select activity.*
    from {{ ref('stg_activity') }} as activity
    where activity.month_id > 0 and {{ in_batch('activity') }}
),

scores as (
    {{ score_groups('members', ['month_id', 'user_id']) }}
),

pinned as (
    {{ pinned_percentiles('scores') }}
)

select
    scores.platform,
    scores.month_id,
    scores.user_id,
    scores.communities,
    scores.actions,
    scores.gs_score,
    scores.corrected_score,
    scores.score_error,
    coalesce(
        pinned.gs_percentile,
        {{ percentile('scores.gs_score', ['scores.platform', 'scores.month_id']) }}
    ) as gs_percentile
from scores
left join pinned
    on scores.platform = pinned.platform and scores.gs_score = pinned.gs_score
where scores.gs_score is not null
