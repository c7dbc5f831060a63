models:
  - name: community_neighbours
    description: One row per community with a vector and each of its 10 nearest others.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: community_neighbours_key
          description: No two rows have the same platform, community and place.
          arguments: {key: [platform, community, place]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: community
        data_type: string
        description: The community, under its latest name and most frequent spelling.
      - name: place
        data_type: int
        description: 1 for the nearest.
      - name: neighbour
        data_type: string
        description: The other community.
      - name: cosine
        data_type: double
        description: The cosine between their vectors, to 6 decimals.
