models:
  - name: activity
    description: One row per user, community and month.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: activity_key
          description: >-
            No two rows have the same platform, user_name, community and month.
          arguments: {key: [platform, user_name, community, month]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: user_name
        data_type: string
        description: The user, in the most frequent spelling.
      - name: community
        data_type: string
        description: The community, under its latest name and most frequent spelling.
      - name: month
        data_type: date
        description: The first day of the month, in UTC. Null for undated actions.
      - name: actions
        data_type: bigint
        description: The user's actions in the community in that month.
