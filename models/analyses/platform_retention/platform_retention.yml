models:
  - name: platform_retention
    description: >-
      One row per prior quartile and level of activity: of users active just before the
      cutoff, those active at the end. Both last `platforms.platform_retention_periods`,
      by default 3 months.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: platform_retention_key
          description: >-
            No two rows have the same platform, gs_quartile and activity_quintile.
          arguments: {key: [platform, gs_quartile, activity_quintile]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: gs_quartile
        data_type: int
        description: Quartile of the prior score; 1 is the most generalist.
      - name: activity_quintile
        data_type: int
        description: Fifth of prior activity, 1 (least) to 5; 0 for all users.
      - name: "n"
        data_type: bigint
        description: Users.
      - name: rate
        data_type: double
        description: The share who stayed.
        data_tests:
          - holds:
              name: platform_retention_holds
              arguments:
                condition: rate between 0 and 1 and ci_low <= rate + 1e-9 and rate <= ci_high + 1e-9
      - name: ci_low
        data_type: double
        description: The lower end of the 95% interval.
      - name: ci_high
        data_type: double
        description: The upper end of the 95% interval.
