-- The scores of each scoreable user, in each usable embedding and replicate.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_pairs')) }}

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
        pairs.weight,
        pairs.square_weight
    from {{ ref('int_scoped_pairs') }} as pairs
    inner join {{ ref('int_vectors') }} as vectors
        on pairs.community_id = vectors.community_id and pairs.scope = vectors.scope
    inner join scoreable
        on
            pairs.user_id = scoreable.user_id
            and vectors.embedding_id = scoreable.embedding_id
    where {{ in_batch('pairs') }}
),

sums as (
    {{ sum_moments(
        'members', ref('int_vectors'), ['embedding_id', 'replicate', 'user_id']
    ) }}
)

select
    scoreable.platform,
    scoreable.scope,
    sums.embedding_id,
    sums.replicate,
    sums.user_id,
    scoreable.actions,
    scoreable.communities,
    scoreable.weight,
    scoreable.concentration,
    scoreable.total_actions,
    scoreable.total_communities,
    {{ score_columns('scoreable', 'sums') }}
from sums
inner join scoreable
    on sums.user_id = scoreable.user_id and sums.embedding_id = scoreable.embedding_id
