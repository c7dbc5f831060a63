models:
  - name: community_retention_curve
    description: >-
      One row per prior quartile and length of stay, for the same joins as
      `community_retention`.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: community_retention_curve_key
          description: >-
            No two rows have the same platform, gs_quartile and periods_running.
          arguments: {key: [platform, gs_quartile, periods_running]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: gs_quartile
        data_type: int
        description: Quartile of the prior score; 1 is the most generalist.
      - name: months_running
        data_type: int
        description: >-
          The same as `periods_running` where the period is a month, and otherwise null.
      - name: users
        data_type: bigint
        description: The users behind the row.
      - name: "n"
        data_type: bigint
        description: Joined communities.
      - name: rate
        data_type: double
        description: The share active in each of that many periods.
        data_tests:
          - holds:
              name: community_retention_curve_holds
              arguments:
                condition: rate between 0 and 1 and ci_low <= rate + 1e-9 and rate <= ci_high + 1e-9
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.
      - name: periods_running
        data_type: int
        description: Months or weeks, from 1, that of joining included.
