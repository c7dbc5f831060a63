-- The action-weighted mean score of each community's scored users, per replicate.
with

scored as (
    select
        scores.platform,
        scores.replicate,
        pairs.community_id,
        pairs.actions,
        scores.gs_score
    from {{ ref('int_pairs') }} as pairs
    inner join {{ ref('int_user_scores') }} as scores
        on pairs.user_id = scores.user_id
    where scores.scope = 'whole'
),

means as (
    {{ community_scores('scored', ['platform', 'replicate', 'community_id']) }}
)

{{ with_community_ranks('means', ['replicate']) }}
