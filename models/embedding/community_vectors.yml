models:
  - name: community_vectors
    description: One row per community in the vocabulary of a usable embedding.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: community_vectors_key
          description: No two rows have the same platform and community.
          arguments: {key: [platform, community]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: community
        data_type: string
        description: The community, under its latest name and most frequent spelling.
      - name: label
        data_type: string
        description: Its display label, as in `communities`.
      - name: users
        data_type: bigint
        description: Its number of users, as in `communities`.
      - name: vector
        data_type: "{{ 'float[]' if target.type == 'duckdb' else 'array<float>' }}"
        description: Its whole-period vector, of length 1.
