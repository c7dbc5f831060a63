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
)

select
    platform,
    month_id,
    user_id,
    communities,
    actions,
    gs_score,
    corrected_score,
    score_error,
    {{ percentile('gs_score', ['platform', 'month_id']) }} as gs_percentile
from scores
where gs_score is not null
