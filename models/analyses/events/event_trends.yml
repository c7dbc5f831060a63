models:
  - name: event_trends
    description: One row per study, outcome and window around the event.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: event_trends_key
          description: >-
            No two rows have the same platform, study, outcome and window_number.
          arguments: {key: [platform, study, outcome, window_number]}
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
      - name: window_number
        data_type: int
        description: >-
          1 for the first window after the event, and -1 for the last before it. The
          event's own day is in neither.
      - name: period
        data_type: string
        description: >-
          'after'; 'before', the windows that people were matched on; or 'earlier',
          which they were not.
      - name: treated_mean
        data_type: double
        description: The people's mean in this window.
      - name: control_mean
        data_type: double
        description: Their controls' mean.
      - name: effect
        data_type: double
        description: >-
          The gap between the two, minus that over the whole period 'before'.
      - name: low
        data_type: double
        description: The lower end of the 95% interval.
      - name: high
        data_type: double
        description: The upper end of the 95% interval.
      - name: treated
        data_type: bigint
        description: People of the study whom the effect rests on.
      - name: controls
        data_type: bigint
        description: The different users who are their controls.
