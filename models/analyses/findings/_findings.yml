models:
  - name: int_comparisons
    description: One row per finding, replicate, unit in an outer quartile and stratum.
    config:
      meta:
        no_key_test: A view with a row per observation and segment, whose keys are tested.

  - name: int_effects
    description: One row per finding, replicate and way of adjusting.
    data_tests:
      - unique_key:
          name: int_effects_key
          description: >-
            No two rows have the same platform, replicate, claim, segment, segment_value
            and adjustment.
          arguments: {key: [platform, replicate, claim, segment, segment_value, adjustment]}

  - name: int_findings
    description: One row per finding and replicate.
    data_tests:
      - unique_key:
          name: int_findings_key
          description: >-
            No two rows have the same platform, replicate, claim, segment and
            segment_value.
          arguments: {key: [platform, replicate, claim, segment, segment_value]}

  - name: int_method_notes
    description: One row per platform and segment where methods of prediction disagree.
    config:
      meta:
        no_key_test: The key is tested on findings.

  - name: int_observations
    description: One row per outcome, scored user and stratum.
    data_tests:
      - unique_key:
          name: int_observations_key
          description: No two rows have the same claim, user_id and stratum.
          arguments: {key: [claim, user_id, stratum]}

  - name: int_scoped_scores
    description: One row per scope, replicate and scored user.
    config:
      meta:
        no_key_test: A view of two tables whose keys are tested.

  - name: int_segments
    description: One row per user and segment.
    data_tests:
      - unique_key:
          name: int_segments_key
          description: No two rows have the same user_id and segment.
          arguments: {key: [user_id, segment]}

  - name: int_user_observations
    description: One row per outcome and scored user.
    data_tests:
      - unique_key:
          name: int_user_observations_key
          description: No two rows have the same claim and user_id.
          arguments: {key: [claim, user_id]}
