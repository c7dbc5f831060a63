-- The published scores of the whole period.
{{ config(materialized='view') }}

select *
from {{ ref('int_ranked_scores') }}
where replicate = 0
