-- The GS-score of each scoreable user, in each usable embedding and replicate.
{{ user_batches(ref('int_pairs')) }}

with

scoreable as (
    select totals.*
    from {{ ref('int_user_totals') }} as totals
    where totals.is_scoreable and {{ in_batch('totals') }}
),

members as (
    select
        vectors.embedding_id,
        vectors.replicate,
        pairs.user_id,
        vectors.vector_id,
        pairs.actions as weight
    from {{ ref('int_scoped_pairs') }} as pairs
    inner join {{ ref('int_vectors') }} as vectors
        on pairs.community_id = vectors.community_id and pairs.scope = vectors.scope
    inner join scoreable
        on
            pairs.user_id = scoreable.user_id
            and vectors.embedding_id = scoreable.embedding_id
    where {{ in_batch('pairs') }}
),

norms as (
    {{ sum_norms(
        'members', ref('int_vectors'), ['embedding_id', 'replicate', 'user_id']
    ) }}
)

select
    norms.embedding_id,
    norms.replicate,
    norms.user_id,
    scoreable.actions,
    scoreable.communities,
    scoreable.concentration,
    {{ gs_score('norms.norm', 'scoreable.actions') }} as gs_score,
    -- Adding zero turns -0.0 into 0.0.
    0e0 + round(
        (pow(norms.norm / scoreable.actions, 2) - scoreable.concentration)
        / (1 - scoreable.concentration),
        6
    ) as coherence
from norms
inner join scoreable
    on
        norms.user_id = scoreable.user_id
        and norms.embedding_id = scoreable.embedding_id
