models:
  - name: skipped_records
    description: One row per file and rule that left records out.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: skipped_records_key
          description: No two rows have the same platform, path and reason.
          arguments: {key: [platform, path, reason]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: path
        data_type: string
        description: The file, from the workspace.
      - name: reason
        data_type: string
        description: The rule.
      - name: records
        data_type: bigint
        description: The records left out.
