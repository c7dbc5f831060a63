models:
  - name: prediction
    description: >-
      One row per method and group of prior scores: how well it predicts the communities
      that sampled users join.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: prediction_key
          description: >-
            No two rows have the same platform, method, split and score_group.
          arguments: {key: [platform, method, split, score_group]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: method
        data_type: string
        description: >-
          'centre_of_mass', 'collaborative_filtering', 'popularity', 'random', 'blend', or
          'recommend', which is the formula of the `recommend` macros.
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
        description: Sampled users who joined a community of the prior vocabulary.
      - name: map_at_10
        data_type: double
        description: Mean average precision of the ten guesses.
        data_tests:
          - holds:
              name: prediction_holds
              arguments:
                condition: map_at_10 between 0 and 1
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.
      - name: gain_over_cf
        data_type: double
        description: Its gain over collaborative filtering, on the same users.
      - name: gain_low
        data_type: double
        description: The lower end of the gain's 95% interval.
      - name: gain_high
        data_type: double
        description: The upper end of the gain's 95% interval.
