-- Each user's activity before the cutoff, and whether that is enough to score.
{{ config(materialized='batched_table') }}

{{ user_totals(ref('int_prior_pairs'), ref('int_prior_vocabulary')) }}
