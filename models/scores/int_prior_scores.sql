-- The published scores from before the cutoff, which whatever predicts must use.
{{ config(materialized='view') }}

select *
from {{ ref('int_ranked_scores') }}
where scope = 'prior' and replicate = 0
