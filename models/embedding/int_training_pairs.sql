-- The pairs inside each vocabulary.
{{ config(materialized='view') }}

select
    vocabulary.embedding_id,
    pairs.user_id,
    pairs.community_id,
    vocabulary.position,
    pairs.actions
from {{ ref('int_scoped_pairs') }} as pairs
inner join {{ ref('int_vocabulary') }} as vocabulary
    on
        pairs.community_id = vocabulary.community_id
        and pairs.scope = vocabulary.scope
