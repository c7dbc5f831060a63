models:
  - name: event_balance
    description: One row per study and thing that people were matched on.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: event_balance_key
          description: No two rows have the same platform, study and covariate.
          arguments: {key: [platform, study, covariate]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: study
        data_type: string
        description: The name of the study in the events.
      - name: covariate
        data_type: string
        description: >-
          'corrected_score'; 'centre', the cosine between a centre of mass and that of
          the study; 'active_windows'; or the logarithm of 'actions', 'last_actions' (in
          the last window, plus 1), 'active_days', 'recency' or 'tenure' (both in days).
      - name: treated_mean
        data_type: double
        description: The mean of the matched people.
      - name: control_mean
        data_type: double
        description: The mean of their controls.
      - name: unmatched_difference
        data_type: double
        description: The people minus all possible controls, in standard deviations.
      - name: difference
        data_type: double
        description: The matched people minus their controls, in the same units.
