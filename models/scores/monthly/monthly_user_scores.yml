models:
  - name: monthly_user_scores
    description: >-
      One row per user and month in which they can be scored, from that month's actions
      and the whole-period embedding.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: monthly_user_scores_key
          description: No two rows have the same platform, user_name and month.
          arguments: {key: [platform, user_name, month]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: user_name
        data_type: string
        description: The user, in the most frequent spelling.
      - name: month
        data_type: date
        description: The first day of the month, in UTC.
      - name: actions
        data_type: bigint
        description: That month's actions inside the vocabulary.
      - name: communities
        data_type: bigint
        description: That month's communities inside the vocabulary.
      - name: gs_score
        data_type: double
        description: The GS-score of that month's actions.
      - name: gs_percentile
        data_type: double
        description: >-
          Mid-rank percentile among that month's scored users, 0 to 100. With the var
          `pin_percentiles`, it is among reference_scores.
      - name: gs_quartile
        data_type: int
        description: >-
          Quartile of the score: 1 is the most generalist, 4 the most specialist.
      - name: corrected_score
        data_type: double
        description: '{{ doc("corrected_score") }}'
      - name: score_error
        data_type: double
        description: '{{ doc("score_error") }}'
