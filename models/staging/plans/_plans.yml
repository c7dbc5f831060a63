models:
  - name: int_activity_plan
    description: One row per month of activity, with a stamp of its inputs.
    data_tests:
      - unique_key:
          name: int_activity_plan_key
          description: No two rows have the same platform and month_id.
          arguments: {key: [platform, month_id]}

  - name: int_landed_months
    description: One row per dump and month, inside the month window or not.
    data_tests:
      - unique_key:
          name: int_landed_months_key
          description: No two rows have the same platform, dump and month_id.
          arguments: {key: [platform, dump, month_id]}

  - name: int_record_plan
    description: One row per month to read, with a stamp of its inputs.
    data_tests:
      - unique_key:
          name: int_record_plan_key
          description: No two rows have the same platform and month_id.
          arguments: {key: [platform, month_id]}
