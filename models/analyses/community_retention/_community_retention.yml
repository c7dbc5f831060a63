models:
  - name: int_community_retention_observations
    description: One row per user and stratum, in the shape of int_observations.
    config:
      meta:
        no_key_test: The key is tested on int_observations.

  - name: int_new_memberships
    description: One row per pair first seen after the cutoff.
    data_tests:
      - unique_key:
          name: int_new_memberships_key
          description: No two rows have the same user_id and community_id.
          arguments: {key: [user_id, community_id]}
