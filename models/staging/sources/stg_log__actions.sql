-- The rows of any other platform's plain logs.
{{ config(materialized='view') }}

select
    {{ action_columns() }},
    cast(null as bigint) as actor_id,
    cast(null as bigint) as repo_id
from {{ source('landed', 'records') }}
where platform != 'reddit' and platform != 'github'
