"""Generalist-specialist scores from activity logs, with dbt and DuckDB."""
