-- The published scores from before the cutoff, which whatever predicts must use.
{{ config(materialized='view') }}

select *
from {{ ref('int_prior_ranked_scores') }}
where replicate = 0
