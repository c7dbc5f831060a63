models:
  - name: analogy_answers
    description: One row per answered analogy.

  - name: int_analogies
    description: One row per analogy.

  - name: int_analogy_pairs
    description: One row per platform, family and pair of names.

  - name: int_analogy_questions
    description: One row per analogy inside the vocabulary.

  - name: int_community_sizes
    description: One row per community and scope.

  - name: int_embedding_sizes
    description: One row per embedding that a platform should have.

  - name: int_embeddings
    description: One row per embedding, with the verdict on it.

  - name: int_scoped_pairs
    description: One row per pair and scope that it has actions in.

  - name: int_training_pairs
    description: One row per embedding and pair inside its vocabulary.

  - name: int_user_breadth
    description: One row per user and scope.

  - name: int_user_totals
    description: One row per embedding and user active in its vocabulary.

  - name: int_vectors
    description: One row per vector of a usable embedding.

  - name: int_vocabulary
    description: One row per embedding and community in it.
    data_tests:
      - unique_key:
          name: int_vocabulary_key
          arguments: {key: [embedding_id, community_id]}

  - name: trained_vectors
    description: One row per embedding, replicate and community, usable or not.
    data_tests:
      - unique_key:
          name: trained_vectors_key
          arguments: {key: [embedding_id, replicate, position]}
