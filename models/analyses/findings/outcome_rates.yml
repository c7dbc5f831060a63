models:
  - name: outcome_rates
    description: >-
      One row per outcome, segment and group of scores: the raw comparison, for the
      paper's outcomes and the workspace's.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: outcome_rates_key
          description: >-
            No two rows have the same platform, claim, segment, segment_value, split and
            score_group.
          arguments: {key: [platform, claim, segment, segment_value, split, score_group]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: claim
        data_type: string
        description: >-
          The outcome compared. One from extras/outcomes.csv is 'own:' and its name.
      - name: segment
        data_type: string
        description: >-
          'all', or a column of extras/segments.csv.
      - name: segment_value
        data_type: string
        description: >-
          'all', or the value that these users have in that column.
      - name: split
        data_type: string
        description: >-
          How users are grouped by score: 'all', 'quartile' or 'decile'.
      - name: score_group
        data_type: int
        description: >-
          The quartile (1 to 4) or decile (1 to 10), lowest scores first; 0 for 'all'.
      - name: is_rate
        data_type: boolean
        description: >-
          Whether the outcome is a share of trials, rather than a measurement.
      - name: users
        data_type: bigint
        description: The users behind the row.
      - name: "n"
        data_type: bigint
        description: >-
          Trials: joined communities, replies or users.
      - name: estimate
        data_type: double
        description: The rate or mean.
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.
