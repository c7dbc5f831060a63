-- The vectors that passed their tests, in each replicate.
{{ usable_vectors(ref('trained_vectors'), ref('int_vocabulary')) }}
