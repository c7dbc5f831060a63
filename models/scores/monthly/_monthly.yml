models:
  - name: int_monthly_community_scores
    description: One row per month and community, and per half of its users.
    data_tests:
      - unique_key:
          name: int_monthly_community_scores_key
          description: No two rows have the same month_id, community_id and half.
          arguments: {key: [month_id, community_id, half]}

  - name: int_monthly_score_plan
    description: One row per month to score, with a stamp of its inputs.
    data_tests:
      - unique_key:
          name: int_monthly_score_plan_key
          description: No two rows have the same platform and month_id.
          arguments: {key: [platform, month_id]}

  - name: int_monthly_user_scores
    description: One row per month and user scored in it.
    config:
      meta:
        no_key_test: The key is tested on `monthly_user_scores`, a view of it.

  - name: int_ranked_monthly_communities
    description: One row per month and community with a scored user.
    data_tests:
      - unique_key:
          name: int_ranked_monthly_communities_key
          description: No two rows have the same month_id and community_id.
          arguments: {key: [month_id, community_id]}
