models:
  - name: months
    description: One row per month from a platform's first to its last.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: months_key
          description: No two rows have the same platform and month.
          arguments: {key: [platform, month]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: month
        data_type: date
        description: The first day of the month, in UTC.
      - name: actions
        data_type: bigint
        description: Counted actions.
      - name: expected_communities
        data_type: bigint
        description: >-
          Communities that had 20 users when last active, at most 3 months before.
      - name: missing_communities
        data_type: bigint
        description: Those of them with no action.
      - name: is_whole
        data_type: boolean
        description: Whether the month is complete enough to measure outcomes in.
      - name: problem
        data_type: string
        description: >-
          Why it is not: 'no data', 'stray dates', 'known hole', 'cut short', 'days
          without data', 'hours missing', 'communities missing', 'nearly empty' or
          'events missing'.
      - name: is_follow_up
        data_type: boolean
        description: Whether it is whole and not before the cutoff.
      - name: silent_days
        data_type: int
        description: Its longest run of days with no record.
