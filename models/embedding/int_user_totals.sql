-- Each user's activity in a scope, all of it and inside the vocabulary, and whether
-- that is enough to score.
{{ config(materialized='batched_table') }}
{{ user_batches(ref('stg_pairs')) }}

with

totals as (
    select
        pairs.platform,
        pairs.scope,
        pairs.user_id,
        max(vocabulary.embedding_id) as embedding_id,
        {{ score_totals('pairs', 'vocabulary.position is not null') }}
    from {{ ref('int_scoped_pairs') }} as pairs
    left join {{ ref('int_vocabulary') }} as vocabulary
        on
            pairs.community_id = vocabulary.community_id
            and pairs.scope = vocabulary.scope
    where {{ in_batch('pairs') }}
    group by pairs.platform, pairs.scope, pairs.user_id
)

select
    totals.*,
    {{ is_scoreable('totals.communities', 'totals.actions', 'totals.weight') }}
        as is_scoreable
from totals
inner join {{ source('workspace', 'settings') }} as settings
    on totals.platform = settings.platform
where totals.communities > 0
