-- Scores from before the cutoff with their ranks and bins, in each replicate.
{{ ranked_scores(ref('int_prior_unranked_scores')) }}
