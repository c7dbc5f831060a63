models:
  - name: reference_scores
    description: >-
      One row per score that users' percentiles are taken among: those of user_scores, or
      with the var `pin_percentiles` those that were exported with the vectors.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: reference_scores_key
          description: A score is listed once.
          arguments: {key: [platform, gs_score]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: gs_score
        data_type: double
        description: A whole-period GS-score, to 6 decimals.
      - name: users
        data_type: bigint
        description: The users who have that score.
