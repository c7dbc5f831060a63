models:
  - name: context_differences
    description: >-
      One row per two of a log's ten largest contexts in which 20 users have both scores:
      how those users' corrected scores differ between them.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: context_differences_key
          description: Two contexts are compared once.
          arguments: {key: [platform, context, baseline]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: context
        data_type: string
        description: The context with fewer actions; '(none)' for actions without one.
      - name: baseline
        data_type: string
        description: The context with more actions.
      - name: users
        data_type: bigint
        description: Users who reach the minimums in each of the two.
      - name: corrected_score
        data_type: double
        description: Their mean corrected score in `context`.
      - name: baseline_score
        data_type: double
        description: Their mean corrected score in `baseline`.
      - name: difference
        data_type: double
        description: >-
          corrected_score - baseline_score. It is positive where `context` is narrower.
      - name: ci_low
        data_type: double
        description: The lower end of the paired 95% t interval.
      - name: ci_high
        data_type: double
        description: The upper end of the paired 95% t interval.
