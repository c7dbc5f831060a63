models:
  - name: user_outcomes
    description: >-
      One row per user scored before the cutoff, ready for regression. Columns that
      start with prior_ use nothing from the cutoff on; an outcome is null where it
      cannot be observed.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: user_outcomes_key
          description: No two rows have the same platform and user_name.
          arguments: {key: [platform, user_name]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: user_name
        data_type: string
        description: The user, in the most frequent spelling.
      - name: prior_gs_score
        data_type: double
        description: GS-score in the prior embedding.
      - name: prior_gs_percentile
        data_type: double
        description: Its percentile.
      - name: prior_gs_quartile
        data_type: int
        description: Its quartile; 1 is the most generalist.
      - name: prior_coherence
        data_type: double
        description: Coherence, as in `user_scores`.
      - name: prior_effective_communities
        data_type: double
        description: Effective communities, as in `user_scores`.
      - name: prior_actions
        data_type: bigint
        description: All actions, inside the vocabulary or not.
      - name: prior_communities
        data_type: bigint
        description: All communities, inside the vocabulary or not.
      - name: prior_activity_bin
        data_type: int
        description: Twentieth of prior_actions, 1 to 20.
      - name: prior_active_months
        data_type: bigint
        description: >-
          `prior_active_periods`, where the period is a month.
      - name: prior_months_since_active
        data_type: int
        description: >-
          `prior_periods_since_active`, where the period is a month.
      - name: later_actions
        data_type: bigint
        description: Actions in the follow-up's whole periods.
      - name: stayed_on_platform
        data_type: boolean
        description: >-
          Whether active at the end, for users active just before the cutoff, as in
          `platform_retention`.
      - name: communities_joined
        data_type: bigint
        description: >-
          Communities joined after the cutoff that can be followed, as in
          `community_retention`.
      - name: communities_retained
        data_type: bigint
        description: Those kept throughout.
      - name: later_replies
        data_type: bigint
        description: Replies in the follow-up that can be compared with their parent.
      - name: later_exceptional_replies
        data_type: bigint
        description: Those that outscore it.
      - name: average_precision
        data_type: double
        description: Average precision at 10 of the centre of mass, for sampled users.
      - name: own_outcomes
        data_type: >-
          {{ 'map(string, double)' if target.type == 'duckdb'
          else 'map<string, double>' }}
        description: The user's values in extras/outcomes.csv, by column.
      - name: segments
        data_type: >-
          {{ 'map(string, string)' if target.type == 'duckdb'
          else 'map<string, string>' }}
        description: The user's values in extras/segments.csv, by column.
      - name: prior_corrected_score
        data_type: double
        description: >-
          The prior score without its small-sample bias.
      - name: prior_score_error
        data_type: double
        description: >-
          The standard error of `prior_corrected_score`.
      - name: prior_active_periods
        data_type: bigint
        description: Periods with an action; see `platforms.period`.
      - name: prior_periods_since_active
        data_type: int
        description: Periods from the last active one to the cutoff; at least 1.
