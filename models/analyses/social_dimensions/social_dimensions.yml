models:
  - name: social_dimensions
    description: >-
      One row per reliable dimension and community with a vector, after Waller and
      Anderson (Nature, 2021). It describes communities, never people.
    config:
      schema: main
      contract: {enforced: true}
      persist_docs: {relation: true, columns: true}
    data_tests:
      - unique_key:
          name: social_dimensions_key
          description: No two rows have the same platform, dimension and community.
          arguments: {key: [platform, dimension, community]}
    columns:
      - name: platform
        data_type: string
        description: '{{ doc("platform") }}'
      - name: dimension
        data_type: string
        description: The dimension's name, built in or from extras/dimensions.csv.
      - name: community
        data_type: string
        description: The community, under its latest name and most frequent spelling.
      - name: score
        data_type: double
        description: >-
          Standard deviations from the mean community: negative towards the seed's a,
          positive towards its b.
      - name: reliability
        data_type: double
        description: >-
          The lowest correlation among three versions of the dimension: this one, and one
          from each half of the users. It is 0.5 or more.
