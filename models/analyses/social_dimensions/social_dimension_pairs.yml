models:
  - name: social_dimension_pairs
    description: >-
      One row per pair behind a dimension: its seed and up to 9 more. A dimension that
      is not published has one row, with the reason.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: social_dimension_pairs_key
          description: No two rows have the same platform, dimension and place.
          arguments: {key: [platform, dimension, place]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: dimension
        data_type: string
        description: The dimension's name, built in or from extras/dimensions.csv.
      - name: place
        data_type: int
        description: 1 for the seed, then by falling dot product with it.
      - name: a
        data_type: string
        description: The community at the negative end.
      - name: b
        data_type: string
        description: The community at the positive end.
      - name: alignment
        data_type: double
        description: >-
          The cosine between this pair's b - a and the seed's. Low values mean that few
          pairs echo the seed. Null if the seed could not be used.
      - name: reason
        data_type: string
        description: Why the dimension is not published; null if it is.
      - name: reliability
        data_type: double
        description: >-
          As in social_dimensions, also where it is too low. Null if the seed could not be
          used.
