-- The published vectors: those of the whole period, from the first seed.
{{ config(materialized='view') }}

select *
from {{ ref('int_vectors') }}
where replicate = 0
