models:
  - name: retention
    description: >-
      One row per user and community: when they were active in it.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: retention_key
          description: No two rows have the same platform, user_name and community.
          arguments: {key: [platform, user_name, community]}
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
      - name: first_month
        data_type: date
        description: The first month with an action. Null if all are undated.
      - name: last_month
        data_type: date
        description: The last month with an action. Null if all are undated.
      - name: active_months
        data_type: bigint
        description: The months with an action.
