models:
  - name: int_exceptional_comments_observations
    description: One row per user and stratum, in the shape of int_observations.
    config:
      meta:
        no_key_test: The key is tested on int_observations.

  - name: int_replies
    description: One row per reply by a counted user.
    config:
      meta:
        no_key_test: It has a row per action, which is too many to test in each build.

  - name: int_reply_plan
    description: One row per month of replies, with a stamp of its inputs.
    data_tests:
      - unique_key:
          name: int_reply_plan_key
          description: No two rows have the same platform and month_id.
          arguments: {key: [platform, month_id]}

  - name: int_reply_totals
    description: One row per user and stratum of replies.
    data_tests:
      - unique_key:
          name: int_reply_totals_key
          description: No two rows have the same user_id and stratum.
          arguments: {key: [user_id, stratum]}
