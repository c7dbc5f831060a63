-- Reddit comments and submissions, from dumps or from a plain log.
{{ config(materialized='view') }}

select
    {{ action_columns() }},
    cast(null as bigint) as actor_id,
    cast(null as bigint) as repo_id
from {{ source('landed', 'records') }}
where platform = 'reddit'
