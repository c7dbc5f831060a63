-- The most generalist listeners as of each month that a build has ended on.
{{ config(
    materialized='incremental',
    unique_key='as_of',
    post_hook="comment on table {{ this }} is 'Kept from build to build.'",
) }}

select
    platforms.last_month as as_of,
    scores.user_name,
    scores.corrected_score
from {{ ref('user_scores') }} as scores
inner join {{ ref('platforms') }} as platforms on scores.platform = platforms.platform
where scores.gs_percentile < {{ var('generalist_percentile') }}
