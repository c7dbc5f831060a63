models:
  - name: int_actions
    description: One row per record in the window, with the rule that leaves it out.
    config:
      meta:
        no_key_test: It has a row per action, which is too many to test in each build.

  - name: stg_activity
    description: One row per user, community and month, on keys.
    config:
      meta:
        no_key_test: The key is tested on `activity`, a view of it.

  - name: stg_pairs
    description: One row per user and community, on keys.
    config:
      meta:
        no_key_test: The key is tested on `pairs`, a view of it.
