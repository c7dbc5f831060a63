-- The vectors from before the cutoff that passed their tests, in each replicate.
{{ usable_vectors(ref('trained_prior_vectors'), ref('int_prior_vocabulary')) }}
