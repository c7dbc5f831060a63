-- The vectors of usable embeddings: all that any score is made from.
select
    row_number() over (
        order by trained.embedding_id, trained.replicate, trained.position
    ) - 1 as vector_id,
    trained.embedding_id,
    vocabulary.platform,
    vocabulary.scope,
    trained.replicate,
    trained.position,
    vocabulary.community_id,
    trained.vector
from {{ ref('trained_vectors') }} as trained
inner join {{ ref('int_vocabulary') }} as vocabulary
    on
        trained.embedding_id = vocabulary.embedding_id
        and trained.position = vocabulary.position
inner join {{ ref('int_embeddings') }} as embeddings
    on trained.embedding_id = embeddings.embedding_id
where embeddings.is_usable
