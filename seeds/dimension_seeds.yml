seeds:
  - name: dimension_seeds
    description: >-
      One row per social dimension, with the seed pair that Waller and Anderson chose
      for it (Nature, 2021).
    config:
      column_types: {platform: string, dimension: string, a: string, b: string}
