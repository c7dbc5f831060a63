models:
  - name: int_platform_retention_observations
    description: One row per user and stratum, in the shape of int_observations.
    config:
      meta:
        no_key_test: The key is tested on int_observations.

  - name: int_user_histories
    description: One row per user scored before the cutoff.
    data_tests:
      - unique_key:
          name: int_user_histories_key
          description: No two rows have the same user_id.
          arguments: {key: [user_id]}
