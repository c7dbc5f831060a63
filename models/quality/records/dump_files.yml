models:
  - name: dump_files
    description: >-
      One row per file that is in data/, or was loaded and then deleted; and per model
      that the var `model` names.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: dump_files_key
          description: No two rows have the same platform, path and status.
          arguments: {key: [platform, path, status]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: path
        data_type: string
        description: The file, from the workspace.
      - name: status
        data_type: string
        description: >-
          'loaded'; 'deleted' (loaded, and the file is gone); 'copy' (of another file);
          'replaced'; 'ignored'; or 'model'.
      - name: records
        data_type: bigint
        description: >-
          Records in the file: kept + skipped + rejected. 0 for a copy or an ignored
          file.
        data_tests:
          - holds:
              name: dump_files_holds
              arguments:
                condition: records = kept + skipped + rejected
      - name: kept
        data_type: bigint
        description: Records counted in `activity`.
      - name: skipped
        data_type: bigint
        description: Records left out by a rule; see `skipped_records`.
      - name: rejected
        data_type: bigint
        description: Records that could not be read; see `rejected_records`.
      - name: bytes
        data_type: bigint
        description: The size of the file.
      - name: note
        data_type: string
        description: Why the file is ignored, what it copies, or how it was read.
