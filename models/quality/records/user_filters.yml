models:
  - name: user_filters
    description: >-
      One row per filter between a user and a score, in the order that they apply.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: user_filters_key
          description: No two rows have the same platform and step.
          arguments: {key: [platform, step]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: step
        data_type: int
        description: The filter's place, from 1.
      - name: description
        data_type: string
        description: Whom it removes.
      - name: users_removed
        data_type: bigint
        description: Users that it removes.
      - name: users_left
        data_type: bigint
        description: Users left after it; after the last, the scored users.
