models:
  - name: actions
    description: >-
      One row per record that is counted. Two equal rows are two records, so there is no
      key.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
      meta: {no_key_test: Equal rows are separate actions.}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: user_name
        data_type: string
        description: The user, in the most frequent spelling.
      - name: community
        data_type: string
        description: The community, in the most frequent spelling of its latest name.
      - name: time
        data_type: timestamp
        description: When it happened, in UTC; null if undated.
      - name: kind
        data_type: string
        description: >-
          'comment', 'submission', 'push', 'pull_request', 'fork' or 'star'; 'action' in
          any other log.
      - name: context
        data_type: string
        description: The log's own label, such as organic or recommended; null if none.
      - name: actions
        data_type: bigint
        description: The actions in the record, which is 1 unless the log has counts.
      - name: weight
        data_type: double
        description: >-
          What the whole record counts for in a score: its actions, unless the var
          `columns` maps a weight.
