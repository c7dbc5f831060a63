models:
  - name: found_neighbours
    description: One row per community and each of its 10 nearest others.
    data_tests:
      - unique_key:
          name: found_neighbours_key
          description: No two rows have the same community_id and place.
          arguments: {key: [community_id, place]}

  - name: map_points
    description: One row per community with a vector.
    data_tests:
      - unique_key:
          name: map_points_key
          description: No two rows have the same community_id.
          arguments: {key: [community_id]}
