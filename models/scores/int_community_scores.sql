-- The weighted mean score of each community's scored users, per replicate.
with

scored as (
    select
        scores.platform,
        scores.replicate,
        pairs.community_id,
        pairs.weight,
        scores.gs_score,
        scores.corrected_score
    from {{ ref('stg_pairs') }} as pairs
    inner join {{ ref('int_ranked_scores') }} as scores
        on pairs.user_id = scores.user_id
),

means as (
    {{ community_scores('scored', ['platform', 'replicate', 'community_id']) }}
)

{{ with_community_ranks('means', ['replicate']) }}
