models:
  - name: stg_events
    description: One row per study and user named in it.
    config:
      meta:
        no_key_test: A repeated user is refused as the events are read.

  - name: int_event_people
    description: One row per study and user named in it, with the day of their event.
    config:
      meta:
        no_key_test: It has the rows of stg_events.

  - name: int_event_windows
    description: One row per cohort (a study's people of one day) and whole window.
    config:
      meta:
        no_key_test: Its rows are numbered by its key.

  - name: int_event_activity
    description: One row per user, day near an event, and community.
    config:
      meta:
        no_key_test: Its rows are groups of its key.

  - name: int_event_candidates
    description: One row per cohort and person or possible control.
    config:
      meta:
        no_key_test: Its rows are groups of its key.

  - name: int_event_matches
    description: One row per person and control.
    data_tests:
      - unique_key:
          name: int_event_matches_key
          description: No two rows have the same cohort_id, user_id and control_id.
          arguments: {key: [cohort_id, user_id, control_id]}

  - name: int_event_outcomes
    description: One row per cohort, matched user, and window or period.
    config:
      meta:
        no_key_test: Its rows are groups of its key.

  - name: int_event_contrasts
    description: One row per study, outcome, and window or period.
    config:
      meta:
        no_key_test: The key is tested on event_effects and event_trends.
