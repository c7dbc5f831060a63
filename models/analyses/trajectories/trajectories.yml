models:
  - name: trajectories
    description: >-
      One row per signup cohort and three months of tenure: how the same users' monthly
      corrected scores have moved since their own first three months.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: trajectories_key
          description: No two rows have the same platform, cohort and tenure_months.
          arguments: {key: [platform, cohort, tenure_months]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: cohort
        data_type: string
        description: >-
          The quarter of a user's first action, such as '2016-Q2'; the year where the
          data is longer than three years; or 'all'.
      - name: tenure_months
        data_type: int
        description: >-
          Where the three months begin, counted from the month of the first action: 0,
          3, 6 and so on.
      - name: users
        data_type: bigint
        description: >-
          Users with a monthly score both in these three months and in their first.
      - name: first_score
        data_type: double
        description: Those users' mean in their first three months.
      - name: corrected_score
        data_type: double
        description: Their mean in these three months.
      - name: change
        data_type: double
        description: The difference. A rise is a narrowing.
      - name: low
        data_type: double
        description: The lower end of the 95% interval.
      - name: high
        data_type: double
        description: The upper end of the 95% interval.
      - name: actions_ratio
        data_type: double
        description: >-
          Their actions in a scored month against those at first, as a geometric mean.
