models:
  - name: platforms
    description: >-
      One row per platform: its size, its period and its settings.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: platforms_key
          description: No two rows have the same platform.
          arguments: {key: [platform]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: is_synthetic
        data_type: boolean
        description: Whether the generator wrote its data.
      - name: actions
        data_type: bigint
        description: Counted actions.
      - name: users
        data_type: bigint
        description: Users with a counted action.
      - name: communities
        data_type: bigint
        description: Communities with a counted action.
      - name: scored_users
        data_type: bigint
        description: Users with a score.
      - name: first_month
        data_type: date
        description: The first month with data.
      - name: last_month
        data_type: date
        description: The last month with data.
      - name: whole_months
        data_type: bigint
        description: Months that are whole.
      - name: cutoff
        data_type: date
        description: The first day of the follow-up, if there is one.
      - name: follow_up_months
        data_type: bigint
        description: Whole months from the cutoff on.
      - name: vars
        data_type: string
        description: Its settings, as JSON.
      - name: period
        data_type: string
        description: >-
          What retention and prediction are counted in: 'month' or 'week'.
      - name: follow_up_periods
        data_type: bigint
        description: Whole periods from the cutoff on.
      - name: community_retention_periods
        data_type: int
        description: The periods running that count as staying in a community.
      - name: platform_retention_periods
        data_type: int
        description: >-
          The periods before the cutoff, and at the end, that platform retention
          compares.
