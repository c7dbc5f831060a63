-- Each month's scores, from that month's actions and the whole-period embedding.
{{ config(materialized='monthly_table') }}
{{ month_batches(ref('int_monthly_score_plan')) }}

with

vectors as (
    select *
    from {{ ref('int_vectors') }}
    where scope = 'whole' and replicate = 0
),

inside as (
    select
        activity.platform,
        activity.month_id,
        activity.user_id,
        vectors.vector_id,
        activity.actions as weight
    from {{ ref('int_activity') }} as activity
    inner join vectors on activity.community_id = vectors.community_id
    where {{ in_batch('activity') }}
),

totals as (
    select
        platform,
        month_id,
        user_id,
        count(*) as communities,
        cast(sum(weight) as bigint) as actions
    from inside
    group by platform, month_id, user_id
),

scoreable as (
    select totals.*
    from totals
    inner join {{ ref('workspace_settings') }} as settings
        on totals.platform = settings.platform
    where {{ is_scoreable('totals.communities', 'totals.actions') }}
),

members as (
    select inside.*
    from inside
    inner join scoreable
        on inside.user_id = scoreable.user_id and inside.month_id = scoreable.month_id
),

norms as (
    {{ sum_norms('members', ref('int_vectors'), ['month_id', 'user_id']) }}
),

scores as (
    select
        scoreable.*,
        {{ gs_score('norms.norm', 'scoreable.actions') }} as gs_score
    from norms
    inner join scoreable
        on norms.user_id = scoreable.user_id and norms.month_id = scoreable.month_id
)

select
    *,
    {{ percentile('gs_score', ['platform', 'month_id']) }} as gs_percentile
from scores
