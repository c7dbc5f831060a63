models:
  - name: int_community_sizes
    description: One row per community.
    data_tests:
      - unique_key:
          name: int_community_sizes_key
          description: No two rows have the same community_id.
          arguments: {key: [community_id]}

  - name: int_embedding_sizes
    description: One row per platform.
    data_tests:
      - unique_key:
          name: int_embedding_sizes_key
          description: No two rows have the same platform.
          arguments: {key: [platform]}

  - name: int_user_totals
    description: One row per user active in the vocabulary.
    data_tests:
      - unique_key:
          name: int_user_totals_key
          description: No two rows have the same user_id.
          arguments: {key: [user_id]}

  - name: int_vectors
    description: One row per vector of a usable embedding.
    data_tests:
      - unique_key:
          name: int_vectors_key
          description: No two rows have the same replicate and community_id.
          arguments: {key: [replicate, community_id]}

  - name: int_vocabulary
    description: One row per community that gets a vector.
    data_tests:
      - unique_key:
          name: int_vocabulary_key
          description: No two rows have the same community_id.
          arguments: {key: [community_id]}

  - name: int_whole_vectors
    description: One row per published vector.
    config:
      meta:
        no_key_test: A view of int_vectors, whose key is tested.

  - name: trained_vectors
    description: One row per platform, replicate and community, usable or not.
    data_tests:
      - unique_key:
          name: trained_vectors_key
          description: No two rows have the same embedding_id, replicate and position.
          arguments: {key: [embedding_id, replicate, position]}
