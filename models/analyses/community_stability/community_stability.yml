models:
  - name: community_stability
    description: One row per starting quartile of communities and whole month.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: community_stability_key
          description: No two rows have the same platform, starting_quartile and month.
          arguments: {key: [platform, starting_quartile, month]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: starting_quartile
        data_type: int
        description: >-
          Quartile of `corrected_score` in the first whole month that ranks 8
          communities.
      - name: month
        data_type: date
        description: The first day of the month, in UTC.
      - name: "n"
        data_type: bigint
        description: Those communities that are ranked that month.
      - name: mean_score
        data_type: double
        description: The mean of their monthly `corrected_score`.
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.
