-- Each user's scores from before the cutoff, in each replicate.
{{ config(materialized='batched_table') }}

{{ unranked_scores(
    ref('int_prior_pairs'), ref('int_prior_totals'), ref('int_prior_vectors')
) }}
