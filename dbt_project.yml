name: gs_warehouse
version: "0.3.0"
profile: gs_warehouse
require-dbt-version: ">=1.11.0"

test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false
  indirect_selection: buildable

on-run-start: "{{ gs_warehouse.start_build() }}"
on-run-end: "{{ gs_warehouse.finish_build(results) }}"

# A public table says `schema: main` in its yml.
models:
  gs_warehouse:
    +materialized: table
    +schema: gs_internal
    +file_format: parquet
    +contract: {alias_types: false}

seeds:
  gs_warehouse:
    +schema: gs_internal
    +file_format: parquet

unit_tests:
  gs_warehouse:
    +enabled: "{{ target.type == 'duckdb' }}"
