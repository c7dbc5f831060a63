-- The unit centre of mass of each scored user, on platforms that have replies.
{{ user_batches(ref('int_pairs')) }}

with

scored as (
    select
        scores.user_id,
        scores.gs_score,
        row_number() over (order by scores.user_id) - 1 as centre_id
    from {{ ref('int_user_scores') }} as scores
    inner join {{ ref('int_ready') }} as ready on scores.platform = ready.platform
    where
        scores.scope = 'whole'
        and scores.replicate = 0
        and ready.analysis = 'parent_universe'
),

members as (
    select
        pairs.user_id,
        vectors.vector_id,
        pairs.actions as weight
    from {{ ref('int_pairs') }} as pairs
    inner join scored on pairs.user_id = scored.user_id
    inner join {{ ref('int_vectors') }} as vectors
        on pairs.community_id = vectors.community_id
    where vectors.scope = 'whole' and vectors.replicate = 0 and {{ in_batch('pairs') }}
),

centres as (
    {{ sum_directions('members', ref('int_vectors'), ['user_id']) }}
)

select
    scored.user_id,
    scored.gs_score,
    scored.centre_id as vector_id,
    centres.direction as vector
from centres
inner join scored on centres.user_id = scored.user_id
