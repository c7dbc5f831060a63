models:
  - name: int_context_scores
    description: One row per user and context in which they have a score.
    data_tests:
      - unique_key:
          name: int_context_scores_key
          description: A user has one score in a context.
          arguments: {key: [user_id, context]}
