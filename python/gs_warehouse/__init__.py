"""Generalist-specialist scores from activity logs, with dbt and DuckDB."""

from gs_warehouse.errors import UserError
from gs_warehouse.notebook import build, connect

__all__ = ["UserError", "build", "connect"]
