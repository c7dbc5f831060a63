models:
  - name: int_community_sizes
    description: One row per community and scope.
    data_tests:
      - unique_key:
          name: int_community_sizes_key
          description: No two rows have the same scope and community_id.
          arguments: {key: [scope, community_id]}

  - name: int_embedding_sizes
    description: One row per embedding that a platform should have.
    data_tests:
      - unique_key:
          name: int_embedding_sizes_key
          description: No two rows have the same embedding_id.
          arguments: {key: [embedding_id]}

  - name: int_embeddings
    description: One row per embedding, with the verdict on it.
    data_tests:
      - unique_key:
          name: int_embeddings_key
          description: No two rows have the same embedding_id.
          arguments: {key: [embedding_id]}

  - name: int_prior_pairs
    description: One row per user and community active before the cutoff.
    data_tests:
      - unique_key:
          name: int_prior_pairs_key
          description: No two rows have the same user_id and community_id.
          arguments: {key: [user_id, community_id]}

  - name: int_scoped_pairs
    description: One row per pair and scope that it has actions in.
    config:
      meta:
        no_key_test: A view of two tables whose keys are tested.

  - name: int_training_pairs
    description: One row per embedding and pair inside its vocabulary.
    config:
      meta:
        no_key_test: A view of tables whose keys are tested.

  - name: int_user_totals
    description: One row per embedding and user active in its vocabulary.
    data_tests:
      - unique_key:
          name: int_user_totals_key
          description: No two rows have the same embedding_id and user_id.
          arguments: {key: [embedding_id, user_id]}

  - name: int_vectors
    description: One row per vector of a usable embedding.
    data_tests:
      - unique_key:
          name: int_vectors_key
          description: >-
            No two rows have the same embedding_id, replicate and community_id.
          arguments: {key: [embedding_id, replicate, community_id]}

  - name: int_vocabulary
    description: One row per embedding and community in it.
    data_tests:
      - unique_key:
          name: int_vocabulary_key
          description: No two rows have the same embedding_id and community_id.
          arguments: {key: [embedding_id, community_id]}

  - name: int_whole_vectors
    description: One row per published vector.
    config:
      meta:
        no_key_test: A view of int_vectors, whose key is tested.

  - name: trained_vectors
    description: One row per embedding, replicate and community, usable or not.
    data_tests:
      - unique_key:
          name: trained_vectors_key
          description: No two rows have the same embedding_id, replicate and position.
          arguments: {key: [embedding_id, replicate, position]}
