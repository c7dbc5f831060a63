# Someone's own dbt project, with gs_warehouse as a package. See docs/package.md.
name: music
profile: music

flags:
  send_anonymous_usage_stats: false
  require_ref_searches_node_package_before_root: true

vars:
  # gs_warehouse's: the platform `music` is read from a model, not from files.
  platforms:
    music:
      model: artist_plays
  # This project's own.
  generalist_percentile: 10

on-run-end:
  - "create table if not exists main.runs (ended timestamp)"
  - "insert into main.runs values (now())"

unit_tests:
  gs_warehouse:
    +enabled: false
