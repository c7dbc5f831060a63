models:
  - name: int_core_thresholds
    description: One row per community that has a core.
    data_tests:
      - unique_key:
          name: int_core_thresholds_key
          description: No two rows have the same community_id.
          arguments: {key: [community_id]}

  - name: int_core_totals
    description: One row per community, side and batch of users.
    data_tests:
      - unique_key:
          name: int_core_totals_key
          description: >-
            No two rows have the same community_id, is_core and first_user_id.
          arguments: {key: [community_id, is_core, first_user_id]}
