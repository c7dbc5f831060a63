-- GitHub pushes, opened pull requests, forks and stars, or a plain log of them.
{{ config(materialized='view') }}

select
    {{ action_columns() }},
    actor_id,
    repo_id
from {{ source('landed', 'records') }}
where platform = 'github'
