models:
  - name: int_community_months
    description: One row per large community and month from its first on.
    data_tests:
      - unique_key:
          name: int_community_months_key
          description: No two rows have the same community_id and month_id.
          arguments: {key: [community_id, month_id]}

  - name: int_months
    description: One row per platform and month, whole or not.
    data_tests:
      - unique_key:
          name: int_months_key
          description: No two rows have the same platform and month_id.
          arguments: {key: [platform, month_id]}

  - name: int_month_volumes
    description: One row per month with data, and whether it has too little.
    data_tests:
      - unique_key:
          name: int_month_volumes_key
          description: No two rows have the same platform and month_id.
          arguments: {key: [platform, month_id]}

  - name: int_days
    description: One row per day with a record.
    data_tests:
      - unique_key:
          name: int_days_key
          description: No two rows have the same platform and day_id.
          arguments: {key: [platform, day_id]}

  - name: int_hours
    description: One row per hour of GH Archive with a record.
    data_tests:
      - unique_key:
          name: int_hours_key
          description: No two rows have the same platform and hour_id.
          arguments: {key: [platform, hour_id]}

  - name: int_holes
    description: One row per stretch of days that lacks all data, or one community's.
    data_tests:
      - unique_key:
          name: int_holes_key
          description: >-
            No two rows have the same platform, community_id, first_day_id and
            last_day_id.
          arguments: {key: [platform, community_id, first_day_id, last_day_id]}
