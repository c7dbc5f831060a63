models:
  - name: int_embeddings
    description: One row per embedding, with the verdict on it.
    data_tests:
      - unique_key:
          name: int_embeddings_key
          description: No two rows have the same embedding_id.
          arguments: {key: [embedding_id]}

  - name: int_prerequisites
    description: >-
      One row per platform and analysis: what it lacks.
    data_tests:
      - unique_key:
          name: int_prerequisites_key
          description: No two rows have the same platform and analysis.
          arguments: {key: [platform, analysis]}

  - name: int_ready
    description: One row per platform and analysis that its data allows.
    data_tests:
      - unique_key:
          name: int_ready_key
          description: No two rows have the same platform and analysis.
          arguments: {key: [platform, analysis]}

  - name: int_statuses
    description: >-
      One row per platform and analysis, with what is known before its table is built.
    data_tests:
      - unique_key:
          name: int_statuses_key
          description: No two rows have the same platform and analysis.
          arguments: {key: [platform, analysis]}
