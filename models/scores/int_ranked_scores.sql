-- Scores with their ranks and bins, in each replicate.
{{ ranked_scores(ref('int_unranked_scores')) }}
