models:
  - name: retention_counts
    description: >-
      One row per retention, prior quartile and status: who was measured, and who was
      left out and why.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: retention_counts_key
          description: >-
            No two rows have the same platform, analysis, gs_quartile and status.
          arguments: {key: [platform, analysis, gs_quartile, status]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: analysis
        data_type: string
        description: >-
          'community_retention' or 'platform_retention'.
      - name: gs_quartile
        data_type: int
        description: Quartile of the prior score; 1 is the most generalist.
      - name: status
        data_type: string
        description: >-
          'measured', 'not recently active', 'community missing', 'too few whole periods
          follow' or 'has undated actions'.
      - name: "n"
        data_type: bigint
        description: Communities joined after the cutoff, or users.
