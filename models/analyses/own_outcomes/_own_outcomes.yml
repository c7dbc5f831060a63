models:
  - name: int_own_outcomes
    description: One row per user and outcome of the workspace.
    data_tests:
      - unique_key:
          name: int_own_outcomes_key
          description: No two rows have the same user_id and name.
          arguments: {key: [user_id, name]}

  - name: int_own_outcomes_observations
    description: One row per user and stratum, in the shape of int_observations.
    config:
      meta:
        no_key_test: The key is tested on int_observations.
