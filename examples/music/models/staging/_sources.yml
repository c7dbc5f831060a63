sources:
  - name: product
    description: Synthetic exports, which make_data.py writes.
    config:
      meta:
        external_location: "exports/{name}.parquet"
    tables:
      - name: plays
      - name: tracks
