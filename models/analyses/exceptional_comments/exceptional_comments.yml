models:
  - name: exceptional_comments
    description: >-
      One row per group of authors' scores: how often a reply to another user strictly
      outscores its parent.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: exceptional_comments_key
          description: No two rows have the same platform, split and score_group.
          arguments: {key: [platform, split, score_group]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: split
        data_type: string
        description: >-
          How users are grouped by score: 'all', 'quartile' or 'decile'.
      - name: score_group
        data_type: int
        description: >-
          The quartile (1 to 4) or decile (1 to 10), lowest scores first; 0 for 'all'.
      - name: users
        data_type: bigint
        description: The users behind the row.
      - name: "n"
        data_type: bigint
        description: Replies compared; see `reply_counts`.
      - name: rate
        data_type: double
        description: The share that outscore their parent.
        data_tests:
          - holds:
              name: exceptional_comments_holds
              arguments:
                condition: rate between 0 and 1 and ci_low <= rate + 1e-9 and rate <= ci_high + 1e-9
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.
