-- The scores of each scoreable user, in each replicate.
{{ config(materialized='batched_table') }}

{{ unranked_scores(ref('stg_pairs'), ref('int_user_totals'), ref('int_vectors')) }}
