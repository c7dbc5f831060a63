models:
  - name: community_map
    description: >-
      One row per community with a vector: its point on a t-SNE map, and its k-means
      cluster. Nearness on the map has meaning; the axes and long distances have none.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: community_map_key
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
        description: Its label in extras/labels.csv, or else its name.
      - name: x
        data_type: double
        description: Across the map, from -1 to 1.
      - name: y
        data_type: double
        description: Up the map, from -1 to 1.
      - name: cluster
        data_type: int
        description: >-
          Its cluster among at most 30, found from the full vectors. 1 is the largest.
      - name: cluster_name
        data_type: string
        description: The labels of the cluster's three communities with the most users.
