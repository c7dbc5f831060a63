models:
  - name: parent_universe
    description: >-
      One row per measure and group of scores, over users who replied to 3 or more other
      scored users.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: parent_universe_key
          description: >-
            No two rows have the same platform, measure, split and score_group.
          arguments: {key: [platform, measure, split, score_group]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: measure
        data_type: string
        description: >-
          'universe_score', the GS-score over those users' centres of mass, or
          'mean_parent_score'. Both weigh by replies.
      - name: split
        data_type: string
        description: >-
          How users are grouped by score: 'all', 'quartile' or 'decile'.
      - name: score_group
        data_type: int
        description: >-
          The quartile (1 to 4) or decile (1 to 10), lowest scores first; 0 for 'all'.
      - name: "n"
        data_type: bigint
        description: Users.
      - name: mean
        data_type: double
        description: The mean of the measure.
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.
