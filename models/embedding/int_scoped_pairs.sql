-- The pairs behind each platform's two embeddings: 'whole', and 'prior' for
-- whatever predicts.
{{ config(materialized='cached_view') }}

select
    platform,
    'whole' as scope,
    user_id,
    community_id,
    actions,
    stars
from {{ ref('int_pairs') }}

union all

select
    platform,
    'prior' as scope,
    user_id,
    community_id,
    prior_actions as actions,
    prior_stars as stars
from {{ ref('int_pairs') }}
where prior_actions > 0
