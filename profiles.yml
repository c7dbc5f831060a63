gs_warehouse:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('GS_WORKSPACE', 'workspace') }}/warehouse.duckdb"
      # One model at a time: DuckDB and the trainer each use every core.
      threads: 1
      disable_transactions: true
      config_options:
        storage_compatibility_version: v1.4.0
        preserve_insertion_order: false
        autoinstall_known_extensions: false
      settings:
        TimeZone: UTC
      plugins:
        - module: gs_warehouse.plugin

    # The master and the storage location are vars; see docs/spark.md.
    spark:
      type: gs_spark
      method: session
      host: unused
      schema: main
      threads: 1
