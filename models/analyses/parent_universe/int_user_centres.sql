-- The unit centre of mass of each scored user, on platforms that have replies.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_pairs')) }}

with

scored as (
    select
        scores.user_id,
        scores.gs_score,
        row_number() over (order by scores.user_id) - 1 as centre_id
    from {{ ref('int_whole_scores') }} as scores
    inner join {{ ref('int_ready') }} as ready on scores.platform = ready.platform
    where ready.analysis = 'parent_universe'
),

members as (
    select
        pairs.user_id,
        vectors.vector_id,
        pairs.weight
    from {{ ref('stg_pairs') }} as pairs
    inner join scored on pairs.user_id = scored.user_id
    inner join {{ ref('int_whole_vectors') }} as vectors
        on pairs.community_id = vectors.community_id
    where {{ in_batch('pairs') }}
),

centres as (
    {{ sum_directions('members', ref('int_whole_vectors'), ['user_id']) }}
)

select
    scored.user_id,
    scored.gs_score,
    scored.centre_id as vector_id,
    centres.direction as vector
from centres
inner join scored on centres.user_id = scored.user_id
