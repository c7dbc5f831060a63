-- Sums of members' scores without the community in question, for its core and for
-- the rest. A community has a row per batch of users.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_pairs')) }}

with

members as (
    select
        pairs.user_id,
        pairs.community_id,
        vectors.vector_id,
        pairs.actions,
        pairs.weight,
        scores.weight - pairs.weight as other_weight,
        {{ is_scoreable(
            'scores.communities - 1',
            'scores.actions - pairs.actions',
            'round(1 - pairs.weight / scores.weight, 9)',
        ) }} as is_scoreable
    from {{ ref('stg_pairs') }} as pairs
    inner join {{ ref('int_whole_scores') }} as scores on pairs.user_id = scores.user_id
    inner join {{ ref('int_whole_vectors') }} as vectors
        on pairs.community_id = vectors.community_id
    inner join {{ ref('int_ready') }} as ready
        on scores.platform = ready.platform and ready.analysis = 'core_members'
    inner join {{ source('workspace', 'settings') }} as settings
        on scores.platform = settings.platform
    where {{ in_batch('pairs') }}
),

norms as (
    {{ sum_norms_without('members', ref('int_whole_vectors'), ['user_id']) }}
),

scores as (
    select
        members.community_id,
        members.user_id,
        members.actions >= thresholds.core_actions as is_core,
        {{ gs_score('norms.norm', 'members.other_weight') }} as gs_score
    from norms
    inner join members
        on norms.user_id = members.user_id and norms.vector_id = members.vector_id
    inner join {{ ref('int_core_thresholds') }} as thresholds
        on members.community_id = thresholds.community_id
    where members.is_scoreable
)

select
    community_id,
    is_core,
    min(user_id) as first_user_id,
    count(*) as users,
    sum(gs_score) as total,
    sum(gs_score * gs_score) as square_total
from scores
group by community_id, is_core
