models:
  - name: landed_files
    description: One row per file, after reading whatever is new.
    data_tests:
      - unique_key:
          name: landed_files_key
          arguments: {key: [platform, path, status]}

  - name: landed_parts
    description: One row per landed Parquet file and month in it.
    data_tests:
      - unique_key:
          name: landed_parts_key
          arguments: {key: [path, month]}

  - name: landed_rejects
    description: One row per rejected record, for the first 1,000 of a dump.

  - name: landed_skips
    description: One row per dump and kind of record that is not an action.
    data_tests:
      - unique_key:
          name: landed_skips_key
          arguments: {key: [platform, dump, reason]}

  - name: workspace_analogies
    description: One row per line of extras/analogies.csv.

  - name: workspace_bots
    description: One row per name in the var `bots`.

  - name: workspace_dimensions
    description: One row per line of extras/dimensions.csv.

  - name: workspace_labels
    description: One row per line of extras/labels.csv.

  - name: workspace_outcomes
    description: One row per value in extras/outcomes.csv.

  - name: workspace_segments
    description: One row per value in extras/segments.csv.

  - name: workspace_settings
    description: >-
      One row per platform: its checked vars.
    data_tests:
      - unique_key:
          name: workspace_settings_key
          arguments: {key: [platform]}

  - name: workspace_vectors
    description: One row per vector that the workspace supplies.
