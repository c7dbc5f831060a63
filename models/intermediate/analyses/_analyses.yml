models:
  - name: int_comparisons
    description: One row per finding, replicate, unit in an outer quartile and stratum.

  - name: int_core_thresholds
    description: One row per community that has a core.

  - name: int_core_totals
    description: One row per community, side and batch of users.

  - name: int_effects
    description: One row per finding, replicate and way of adjusting.

  - name: int_findings
    description: One row per finding and replicate.

  - name: int_joins
    description: One row per pair first seen after the cutoff and followed for 6 months.

  - name: int_observations
    description: One row per outcome, scored user and stratum.

  - name: int_own_outcomes
    description: One row per user and outcome of the workspace.

  - name: int_precisions
    description: One row per method and sampled user with something to predict.

  - name: int_prediction_users
    description: One row per user sampled for prediction.

  - name: int_prerequisites
    description: >-
      One row per platform and analysis: what it lacks.

  - name: int_ready
    description: One row per platform and analysis that its data allows.

  - name: int_segments
    description: One row per user and segment.

  - name: int_stable_scores
    description: One row per ranked community and whole month.

  - name: int_user_histories
    description: One row per user scored before the cutoff.

  - name: int_user_observations
    description: One row per outcome and scored user.
    data_tests:
      - unique_key:
          name: int_user_observations_key
          arguments: {key: [claim, user_id]}

  - name: recommended
    description: One row per sampled user, method and place in its list.
    data_tests:
      - unique_key:
          name: recommended_key
          arguments: {key: [user_id, method, community_id]}
