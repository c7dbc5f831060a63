models:
  - name: int_community_months
    description: One row per large community and month from its first on.

  - name: int_days
    description: One row per platform and day with records.

  - name: int_follow_up
    description: One row per whole month from the cutoff on.

  - name: int_months
    description: One row per platform and month, whole or not.

  - name: int_periods
    description: >-
      One row per platform: its cutoff and follow-up.
    data_tests:
      - unique_key:
          name: int_periods_key
          arguments: {key: [platform]}
