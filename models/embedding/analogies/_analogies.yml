models:
  - name: analogy_answers
    description: One row per answered analogy.
    data_tests:
      - unique_key:
          name: analogy_answers_key
          description: No two rows have the same platform, family, a, b, c and d.
          arguments: {key: [platform, family, a, b, c, d]}

  - name: int_analogies
    description: One row per analogy.
    config:
      meta:
        no_key_test: A view of int_analogy_pairs, whose key is tested.

  - name: int_analogy_pairs
    description: One row per platform, family and pair of names.
    data_tests:
      - unique_key:
          name: int_analogy_pairs_key
          description: No two rows have the same platform, family, a_key and b_key.
          arguments: {key: [platform, family, a_key, b_key]}

  - name: int_analogy_questions
    description: One row per analogy inside the vocabulary.
    data_tests:
      - unique_key:
          name: int_analogy_questions_key
          description: No two rows have the same platform, family, a, b, c and d.
          arguments: {key: [platform, family, a, b, c, d]}
