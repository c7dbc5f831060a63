models:
  - name: skipped_records
    description: One row per file and rule that left records out.
    data_tests:
      - unique_key:
          name: skipped_records_key
          arguments: {key: [platform, path, reason]}
    columns:
      - name: platform
        data_type: string
        description: >-
          The platform: the name of its folder in data/.
      - name: path
        data_type: string
        description: The file, from the workspace.
      - name: reason
        data_type: string
        description: The rule.
      - name: records
        data_type: bigint
        description: The records left out.
