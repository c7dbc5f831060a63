models:
  - name: int_calendars
    description: One row per month and per week of a platform, whole or not.
    data_tests:
      - unique_key:
          name: int_calendars_key
          description: No two rows have the same platform, period and period_id.
          arguments: {key: [platform, period, period_id]}

  - name: int_periods
    description: >-
      One row per platform: its cutoff, its period and the lengths of retention.
    data_tests:
      - unique_key:
          name: int_periods_key
          description: No two rows have the same platform.
          arguments: {key: [platform]}

  - name: int_timeline
    description: One row per period of a platform with a cutoff.
    data_tests:
      - unique_key:
          name: int_timeline_key
          description: No two rows have the same platform and period_number.
          arguments: {key: [platform, period_number]}

  - name: int_period_activity
    description: One row per user, community and period.
    config:
      meta:
        no_key_test: Its key is that of a group by, or of stg_activity.
