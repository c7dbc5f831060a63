models:
  - name: int_community_months
    description: One row per large community and month from its first on.
    data_tests:
      - unique_key:
          name: int_community_months_key
          arguments: {key: [community_id, month_id]}

  - name: int_follow_up
    description: One row per whole month from the cutoff on.
    data_tests:
      - unique_key:
          name: int_follow_up_key
          arguments: {key: [platform, month_id]}

  - name: int_months
    description: One row per platform and month, whole or not.
    data_tests:
      - unique_key:
          name: int_months_key
          arguments: {key: [platform, month_id]}
