models:
  - name: int_parent_universe_observations
    description: One row per user and stratum, in the shape of int_observations.
    config:
      meta:
        no_key_test: The key is tested on int_observations.

  - name: int_parent_universes
    description: One row per scored user who replied to 3 other scored users.
    data_tests:
      - unique_key:
          name: int_parent_universes_key
          description: No two rows have the same user_id.
          arguments: {key: [user_id]}

  - name: int_user_centres
    description: One row per scored user of a platform with replies.
    data_tests:
      - unique_key:
          name: int_user_centres_key
          description: No two rows have the same user_id.
          arguments: {key: [user_id]}
