-- Each user's activity inside the vocabulary, and whether it is enough to score.
{{ user_batches(ref('int_pairs')) }}

with

inside as (
    select
        pairs.embedding_id,
        pairs.user_id,
        count(*) as communities,
        cast(sum(pairs.actions) as bigint) as actions,
        sum(1e0 * pairs.actions * pairs.actions) as square_actions
    from {{ ref('int_training_pairs') }} as pairs
    where {{ in_batch('pairs') }}
    group by pairs.embedding_id, pairs.user_id
),

embeddings as (
    select distinct
        embedding_id,
        platform,
        scope
    from {{ ref('int_vocabulary') }}
)

select
    inside.embedding_id,
    inside.user_id,
    inside.communities,
    inside.actions,
    inside.square_actions / inside.actions / inside.actions as concentration,
    {{ is_scoreable('inside.communities', 'inside.actions') }} as is_scoreable
from inside
inner join embeddings on inside.embedding_id = embeddings.embedding_id
inner join {{ ref('workspace_settings') }} as settings
    on embeddings.platform = settings.platform
