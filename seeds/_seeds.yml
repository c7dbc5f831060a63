seeds:
  - name: bots
    description: >-
      One row per well-known bot account, left out on every platform. Model-labelled.
    config:
      column_types: {user_name: string}

  - name: analogy_pairs
    description: >-
      One row per pair of subreddits in a family of analogies. Model-labelled.
    config:
      column_types: {platform: string, family: string, a: string, b: string}
