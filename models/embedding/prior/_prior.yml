models:
  - name: int_prior_pairs
    description: One row per user and community active before the cutoff.
    data_tests:
      - unique_key:
          name: int_prior_pairs_key
          description: No two rows have the same user_id and community_id.
          arguments: {key: [user_id, community_id]}

  - name: int_prior_ranked_scores
    description: One row per replicate and user scored before the cutoff, ranked.
    data_tests:
      - unique_key:
          name: int_prior_ranked_scores_key
          description: No two rows have the same replicate and user_id.
          arguments: {key: [replicate, user_id]}

  - name: int_prior_scores
    description: One row per user scored before the cutoff.
    config:
      meta:
        no_key_test: A view of int_prior_ranked_scores, whose key is tested.

  - name: int_prior_sizes
    description: One row per platform that predicts.
    data_tests:
      - unique_key:
          name: int_prior_sizes_key
          description: No two rows have the same platform.
          arguments: {key: [platform]}

  - name: int_prior_totals
    description: One row per user active in the vocabulary before the cutoff.
    data_tests:
      - unique_key:
          name: int_prior_totals_key
          description: No two rows have the same user_id.
          arguments: {key: [user_id]}

  - name: int_prior_unranked_scores
    description: One row per replicate and user scored before the cutoff.
    data_tests:
      - unique_key:
          name: int_prior_unranked_scores_key
          description: No two rows have the same replicate and user_id.
          arguments: {key: [replicate, user_id]}

  - name: int_prior_vectors
    description: One row per vector of a usable embedding from before the cutoff.
    data_tests:
      - unique_key:
          name: int_prior_vectors_key
          description: No two rows have the same replicate and community_id.
          arguments: {key: [replicate, community_id]}

  - name: int_prior_vocabulary
    description: One row per community that gets a vector from before the cutoff.
    data_tests:
      - unique_key:
          name: int_prior_vocabulary_key
          description: No two rows have the same community_id.
          arguments: {key: [community_id]}

  - name: trained_prior_vectors
    description: The same as trained_vectors, from the pairs before the cutoff.
    data_tests:
      - unique_key:
          name: trained_prior_vectors_key
          description: No two rows have the same embedding_id, replicate and position.
          arguments: {key: [embedding_id, replicate, position]}
