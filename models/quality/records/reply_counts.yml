models:
  - name: reply_counts
    description: >-
      One row per status of reply: those compared with their parent, and why others were
      not.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: reply_counts_key
          description: No two rows have the same platform and status.
          arguments: {key: [platform, status]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: status
        data_type: string
        description: >-
          'compared', 'parent missing', 'parent deleted', 'parent by a bot', 'reply to
          oneself', 'no score' or 'score read too early'.
      - name: replies
        data_type: bigint
        description: Replies by counted users.
