models:
  - name: found_neighbours
    description: One row per community and each of its 10 nearest others.

  - name: int_dimension_seeds
    description: One row per platform and dimension, with its seed pair.

  - name: map_points
    description: One row per community with a vector.

  - name: projected_communities
    description: >-
      One row per dimension and community. The first community of each pair behind the
      dimension also names the second.
