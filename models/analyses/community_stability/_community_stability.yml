models:
  - name: int_stable_scores
    description: One row per ranked community and whole month.
    data_tests:
      - unique_key:
          name: int_stable_scores_key
          arguments: {key: [community_id, month_id]}
