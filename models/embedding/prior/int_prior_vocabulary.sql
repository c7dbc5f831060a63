-- The communities that get a vector from before the cutoff.
with

sizes as (
    {{ community_sizes(ref('int_prior_pairs')) }}
)

{{ vocabulary('prior', 'sizes') }}
