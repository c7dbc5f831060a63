models:
  - name: event_effects
    description: >-
      One row per study and outcome: what the event changed, against matched controls.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: event_effects_key
          description: No two rows have the same platform, study and outcome.
          arguments: {key: [platform, study, outcome]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: study
        data_type: string
        description: The name of the study in the events.
      - name: outcome
        data_type: string
        description: >-
          'corrected_score', on as many days before as after; 'actions' in a window; or
          'active', the share of windows with any action.
      - name: effect
        data_type: double
        description: >-
          The people's change from before the event to after it, minus their controls'
          change. A rise in the score is a narrowing.
      - name: low
        data_type: double
        description: The lower end of the 95% interval.
      - name: high
        data_type: double
        description: The upper end of the 95% interval.
      - name: verdict
        data_type: string
        description: >-
          'rose' or 'fell', against the controls, or 'cannot tell'.
      - name: treated
        data_type: bigint
        description: People of the study whom the effect rests on.
      - name: controls
        data_type: bigint
        description: The different users who are their controls.
      - name: reason
        data_type: string
        description: Why there is no verdict, or a caution about one.
      - name: treated_before
        data_type: double
        description: The people's mean before the event.
      - name: treated_after
        data_type: double
        description: Their mean after it.
      - name: control_before
        data_type: double
        description: The controls' mean before the event.
      - name: control_after
        data_type: double
        description: Their mean after it.
