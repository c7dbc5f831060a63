models:
  - name: int_community_scores
    description: One row per replicate and community with a scored user.
    data_tests:
      - unique_key:
          name: int_community_scores_key
          description: No two rows have the same replicate and community_id.
          arguments: {key: [replicate, community_id]}

  - name: int_ranked_scores
    description: One row per replicate and scored user, ranked.
    data_tests:
      - unique_key:
          name: int_ranked_scores_key
          description: No two rows have the same replicate and user_id.
          arguments: {key: [replicate, user_id]}

  - name: int_unranked_scores
    description: One row per replicate and scored user.
    data_tests:
      - unique_key:
          name: int_unranked_scores_key
          description: No two rows have the same replicate and user_id.
          arguments: {key: [replicate, user_id]}

  - name: int_whole_scores
    description: One row per user scored over the whole period.
    config:
      meta:
        no_key_test: A view of int_ranked_scores, whose key is tested.
