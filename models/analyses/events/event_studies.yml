models:
  - name: event_studies
    description: >-
      One row per study: what became of everyone in it. `matched` and the four counts
      after `people` add up to it, and the four fates to `matched`.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: event_studies_key
          description: No two rows have the same platform and study.
          arguments: {key: [platform, study]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: study
        data_type: string
        description: The name of the study in the events.
      - name: window_days
        data_type: int
        description: Days in a window.
      - name: windows
        data_type: int
        description: Windows on each side of the event.
      - name: people
        data_type: bigint
        description: Users named in the study.
      - name: unknown
        data_type: bigint
        description: People with no counted action anywhere in the data.
      - name: outside_data
        data_type: bigint
        description: People whose windows do not fit in the data, or fall in its gaps.
      - name: inactive_before
        data_type: bigint
        description: People with no action in the windows before their event.
      - name: unmatched
        data_type: bigint
        description: People for whom no control was alike enough.
      - name: left_after
        data_type: bigint
        description: Matched, with no action after the event.
      - name: control_left_after
        data_type: double
        description: The same among the controls; each person's count as 1 together.
      - name: unscored_before
        data_type: bigint
        description: Matched and stayed, but had no score before the event.
      - name: control_unscored_before
        data_type: double
        description: The same among the controls; each person's count as 1 together.
      - name: fell_below
        data_type: bigint
        description: Matched and stayed, but fell below the minimums for a score.
      - name: control_fell_below
        data_type: double
        description: The same among the controls; each person's count as 1 together.
      - name: scored
        data_type: bigint
        description: Matched, and scored both before and after.
      - name: control_scored
        data_type: double
        description: The same among the controls; each person's count as 1 together.
      - name: matched
        data_type: bigint
        description: People with at least one control.
