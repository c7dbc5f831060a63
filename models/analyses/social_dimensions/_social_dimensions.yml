models:
  - name: int_dimension_seeds
    description: One row per platform and dimension, with its seed pair.
    data_tests:
      - unique_key:
          name: int_dimension_seeds_key
          description: No two rows have the same platform and dimension.
          arguments: {key: [platform, dimension]}

  - name: projected_communities
    description: >-
      One row per dimension and community. The first community of each pair behind the
      dimension also names the second.
    data_tests:
      - unique_key:
          name: projected_communities_key
          description: No two rows have the same dimension and community_id.
          arguments: {key: [dimension, community_id]}
