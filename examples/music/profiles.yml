music:
  target: local
  outputs:
    local:
      type: duckdb
      # Under this name, `gs-warehouse report .` and `gs-warehouse sql .` find it too.
      path: warehouse.duckdb
      threads: 2
      config_options:
        storage_compatibility_version: v1.4.0
        preserve_insertion_order: false
        autoinstall_known_extensions: false
      plugins:
        - module: gs_warehouse.plugin
