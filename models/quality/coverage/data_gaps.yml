models:
  - name: data_gaps
    description: >-
      One row per month that is not whole, and per run of GH Archive hours that are
      missing or nearly empty.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: data_gaps_key
          description: No two rows have the same platform, unit and starts_at.
          arguments: {key: [platform, unit, starts_at]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: unit
        data_type: string
        description: >-
          'month' or 'hour'.
      - name: starts_at
        data_type: timestamp
        description: When the gap starts, in UTC.
      - name: length
        data_type: bigint
        description: Its length, in units.
      - name: problem
        data_type: string
        description: What is wrong.
