models:
  - name: coverage
    description: >-
      One row per community that ever had 20 users in a month, and month from its first
      on.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: coverage_key
          description: No two rows have the same platform, community and month.
          arguments: {key: [platform, community, month]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: community
        data_type: string
        description: The community, under its latest name and most frequent spelling.
      - name: month
        data_type: date
        description: The first day of the month, in UTC.
      - name: users
        data_type: bigint
        description: Its users that month.
      - name: actions
        data_type: bigint
        description: Its actions that month.
      - name: is_missing
        data_type: boolean
        description: >-
          Whether its data is missing, on evidence or as the var `holes` states. No
          outcome is measured across such a month.
