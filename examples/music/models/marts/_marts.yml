models:
  - name: generalist_history
    description: One row per build's last month and listener among its most generalist.
    columns:
      - name: corrected_score
        data_tests: [not_null]
