models:
  - name: int_method_gaps
    description: One row per platform and segment with users to predict.
    config:
      meta:
        no_key_test: The key is tested on int_findings.

  - name: int_precisions
    description: One row per method and sampled user with something to predict.
    data_tests:
      - unique_key:
          name: int_precisions_key
          description: No two rows have the same user_id and method.
          arguments: {key: [user_id, method]}

  - name: int_prediction_observations
    description: One row per user and stratum, in the shape of int_observations.
    config:
      meta:
        no_key_test: The key is tested on int_observations.

  - name: int_prediction_users
    description: One row per user sampled for prediction.
    data_tests:
      - unique_key:
          name: int_prediction_users_key
          description: No two rows have the same user_id.
          arguments: {key: [user_id]}

  - name: recommended
    description: One row per sampled user, method and place in its list.
    data_tests:
      - unique_key:
          name: recommended_key
          description: No two rows have the same user_id, method and community_id.
          arguments: {key: [user_id, method, community_id]}
