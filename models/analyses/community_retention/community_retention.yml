models:
  - name: community_retention
    description: >-
      One row per group of prior scores: how often a community joined after the cutoff
      is kept for `platforms.community_retention_periods` running, by default 6 months.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: community_retention_key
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
        description: Joined communities that can be followed for that long.
      - name: rate
        data_type: double
        description: The share active in every period.
        data_tests:
          - holds:
              name: community_retention_holds
              arguments:
                condition: rate between 0 and 1 and ci_low <= rate + 1e-9 and rate <= ci_high + 1e-9
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.
