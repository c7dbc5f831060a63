name: gs_warehouse
version: "0.1.0"
profile: gs_warehouse
require-dbt-version: ">=1.11.0"

target-path: "{{ env_var('GS_WORKSPACE', 'workspace') }}/target"
test-paths: [tests/dbt]

flags:
  send_anonymous_usage_stats: false
  indirect_selection: buildable
  skip_nodes_if_on_run_start_fails: true
  require_generic_test_arguments_property: true
  warn_error_options:
    silence: [ConfigTargetPathDeprecation, DeprecationsSummary]

on-run-start: "{{ start_build() }}"
on-run-end: "{{ finish_build(results) }}"

models:
  gs_warehouse:
    +materialized: cached_table
    +schema: gs_internal
    staging:
      +materialized: ephemeral
    marts:
      +schema: main
      +contract:
        enforced: true
        alias_types: false

seeds:
  gs_warehouse:
    +schema: gs_internal
    +file_format: parquet
    +post-hook: "{{ stamp_seed() }}"

unit_tests:
  +enabled: "{{ target.type == 'duckdb' }}"
