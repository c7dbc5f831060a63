models:
  - name: int_community_scores
    description: One row per replicate and community with a scored user.

  - name: int_monthly_community_ranks
    description: One row per month and community with a scored user.

  - name: int_monthly_community_scores
    description: One row per month, community and half of its users.

  - name: int_monthly_user_scores
    description: One row per month and user scored in it.

  - name: int_unranked_scores
    description: One row per usable embedding, replicate and scoreable user.

  - name: int_user_scores
    description: One row per usable embedding, replicate and scored user, ranked.
    data_tests:
      - unique_key:
          name: int_user_scores_key
          arguments: {key: [embedding_id, replicate, user_id]}
