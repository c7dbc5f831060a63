models:
  - name: community_correlations
    description: >-
      One row per two whole months, up to 24 apart: how alike community scores are.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: community_correlations_key
          description: No two rows have the same platform, month and later_month.
          arguments: {key: [platform, month, later_month]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: month
        data_type: date
        description: The first day of the month, in UTC.
      - name: later_month
        data_type: date
        description: The later month.
      - name: months_apart
        data_type: int
        description: Months between them.
      - name: "n"
        data_type: bigint
        description: Communities ranked in both.
      - name: correlation
        data_type: double
        description: Pearson's correlation of their corrected scores.
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.
      - name: reliability
        data_type: double
        description: >-
          Split-half reliability of the two months' scores: about the correlation to
          expect if communities did not change but their users did.
