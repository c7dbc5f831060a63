# The hook `start_build` loads these before any model runs.
sources:
  - name: landed
    description: The dumps in data/, each read once into narrow Parquet in landed/.
    schema: gs_internal
    loader: gs_warehouse.landing
    tables:
      - name: records
        identifier: landed_records
        description: One row per landed record. A view of landed/parts/.
      - name: files
        identifier: landed_files
        description: One row per file that is in data/, or was landed and then deleted.
      - name: parts
        identifier: landed_parts
        description: One row per landed Parquet file and month in it.
      - name: rejects
        identifier: landed_rejects
        description: One row per rejected record, for the first 1,000 of a dump.
      - name: skips
        identifier: landed_skips
        description: One row per dump and kind of record that is not an action.

  - name: workspace
    description: The checked vars, the files in extras/ and supplied vectors.
    schema: gs_internal
    loader: gs_warehouse.steps
    tables:
      - name: settings
        identifier: workspace_settings
        description: >-
          One row per platform: its checked vars. Any var can differ between platforms,
          so models join this table where they would call `var`.
      - name: bots
        identifier: workspace_bots
        description: One row per name in the var `bots`.
      - name: holes
        identifier: workspace_holes
        description: One row per entry in the var `holes`.
      - name: vectors
        identifier: workspace_vectors
        description: One row per vector in the file that the var `vectors` names.
      - name: reference
        identifier: workspace_reference
        description: One row per score that the var `pin_percentiles` ranks users among.
      - name: analogies
        identifier: workspace_analogies
        description: One row per line of extras/analogies.csv.
      - name: dimensions
        identifier: workspace_dimensions
        description: One row per line of extras/dimensions.csv.
      - name: labels
        identifier: workspace_labels
        description: One row per line of extras/labels.csv.
      - name: outcomes
        identifier: workspace_outcomes
        description: One row per value in extras/outcomes.csv.
      - name: segments
        identifier: workspace_segments
        description: One row per value in extras/segments.csv.
      - name: events
        identifier: workspace_events
        description: One row per line of extras/events.csv.
