models:
  - name: seed_stability
    description: >-
      One row per replicate training and subject: how far another seed moves
      whole-period scores.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: seed_stability_key
          description: No two rows have the same platform, subject and replicate.
          arguments: {key: [platform, subject, replicate]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: subject
        data_type: string
        description: >-
          'users', or ranked 'communities'.
      - name: replicate
        data_type: int
        description: The replicate, from 1; its seed is `seed` plus this.
      - name: "n"
        data_type: bigint
        description: Scores compared.
      - name: correlation
        data_type: double
        description: Pearson's correlation with the published scores.
      - name: mean_score_change
        data_type: double
        description: Mean absolute change of a score.
      - name: quartile_change_share
        data_type: double
        description: The share that changes quartile.
