models:
  - name: analysis_status
    description: >-
      One row per platform and analysis: whether its tables are filled, and why not.
      It is filled in when a build ends; until then no analysis is computed.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: analysis_status_key
          description: No two rows have the same platform and analysis.
          arguments: {key: [platform, analysis]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: analysis
        data_type: string
        description: The analysis; 'scores' stands for vectors and whole-period scores.
      - name: is_computed
        data_type: boolean
        description: Whether its tables have current rows for the platform.
        data_tests:
          - holds:
              name: analysis_status_holds
              arguments:
                condition: is_computed or reason is not null
      - name: reason
        data_type: string
        description: >-
          What is missing; or, where it is computed, anything to know before using it.
      - name: may_leak
        data_type: boolean
        description: >-
          Whether the scores may have seen what they are set against: with supplied
          vectors, or own outcomes and no cutoff.
      - name: build
        data_type: string
        description: >-
          Which build the public tables are from: 'current'; 'previous', where a later
          one stopped before it changed any; or 'unfinished', where each holds current
          rows or none.
