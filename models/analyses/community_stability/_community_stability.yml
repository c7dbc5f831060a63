models:
  - name: int_stable_ends
    description: One row per community that the finding on stability compares.
    data_tests:
      - unique_key:
          name: int_stable_ends_key
          description: No two rows have the same community_id.
          arguments: {key: [community_id]}

  - name: int_stable_scores
    description: One row per ranked community and whole month.
    data_tests:
      - unique_key:
          name: int_stable_scores_key
          description: No two rows have the same community_id and month_id.
          arguments: {key: [community_id, month_id]}
