-- Each user's activity inside the vocabulary, and whether that is enough to score.
{{ config(materialized='batched_table') }}

{{ user_totals(ref('stg_pairs'), ref('int_vocabulary')) }}
