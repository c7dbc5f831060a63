models:
  - name: rejected_records
    description: >-
      One row per record that could not be read, for the first 1,000 of each file.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
      meta:
        no_key_test: One line of a file can hold several records.
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: path
        data_type: string
        description: The file, from the workspace.
      - name: line
        data_type: bigint
        description: Where the record is in the file.
        data_tests:
          - holds:
              name: rejected_records_holds
              arguments:
                condition: line >= 0 and reason is not null
      - name: reason
        data_type: string
        description: What is wrong with it.
