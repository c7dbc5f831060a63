models:
  - name: int_files
    description: One row per file, or per model that stands in for files.
    data_tests:
      - unique_key:
          name: int_files_key
          description: No two rows have the same platform, path and status.
          arguments: {key: [platform, path, status]}

  - name: int_record_counts
    description: One row per dump, kind, rule and day, or hour on GitHub.
    data_tests:
      - unique_key:
          name: int_record_counts_key
          description: >-
            No two rows have the same platform, month_id, dump, kind, left_out and
            hour_id.
          arguments: {key: [platform, month_id, dump, kind, left_out, hour_id]}

  - name: int_skipped_records
    description: One row per dump and rule that left records out.
    data_tests:
      - unique_key:
          name: int_skipped_records_key
          description: No two rows have the same platform, dump and reason.
          arguments: {key: [platform, dump, reason]}
