"""What dbt's macros and Python models reach in the process that runs the build.

Macros cannot call Python, so each engine passes `call_python` on to `call`.
"""

import glob
import json
import os
import shutil
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa
import yaml
from dbt.flags import get_flags

from gs_warehouse.config import project
from gs_warehouse.config.build import Build
from gs_warehouse.errors import UserError, explain
from gs_warehouse.runtime import summary
from gs_warehouse.steps import extras
from gs_warehouse.steps.landing import land_dumps
from gs_warehouse.steps.own_model import match_columns, match_event_columns
from gs_warehouse.steps.reference import reference_table
from gs_warehouse.steps.sources import store_sources
from gs_warehouse.workspace import PROJECT, Workspace

EXPECTED = (UserError, OSError, MemoryError, duckdb.DatabaseError)
_build: Build | None = None
_one_step = threading.Lock()
# Whether DuckDB makes room for a Python model: not while other threads may run SQL.
_lends_memory = False


def workspace() -> Workspace:
    """The folder in GS_WORKSPACE, or else that of the user's dbt project."""
    default = _project_root() or "workspace"
    return Workspace(Path(os.environ.get("GS_WORKSPACE", default)).absolute())


def begin() -> Build:
    """Read the vars. The command's --vars arrive in GS_VARS, and dbt's in its flags."""
    global _build
    given = (
        json.loads(os.environ["GS_VARS"]) if "GS_VARS" in os.environ else _dbt_vars()
    )
    _build = Build(workspace(), given, _project_root())
    return _build


def build() -> Build:
    """The running build."""
    return _build or begin()


def call(session: Any, name: str, arguments: str) -> str:
    """Run a function below, with YAML in (vars may hold dates) and JSON out."""
    try:
        return json.dumps({"value": _CALLS[name](session, **yaml.safe_load(arguments))})
    except EXPECTED as error:
        return json.dumps({"error": explain(error)})


def run_step(step: Callable[..., pa.Table], session: Any, **refs: Any) -> pa.Table:
    """Run a Python model's function. One runs at a time, as each uses every core."""
    resources = build().resources
    with _one_step:
        try:
            if _lends_memory:
                session.execute(f"set memory_limit = '{resources.idle_sql_bytes}b'")
            return step(build(), **refs)
        except EXPECTED as error:
            raise UserError(explain(error)) from None
        finally:
            if _lends_memory:
                session.execute(f"set memory_limit = '{resources.sql_bytes}b'")


def _project_root() -> Path | None:
    """The user's dbt project; None where this package is run by itself."""
    root = Path(getattr(get_flags(), "PROJECT_DIR", None) or ".").absolute()
    return None if root.resolve() == PROJECT.resolve() else root


def _dbt_vars() -> dict[str, Any]:
    return dict(getattr(get_flags(), "VARS", None) or {})


def _start(
    session: Any, models: dict[str, str], events_model: str | None, lends_memory: bool
) -> None:
    """Begin a build, unless dbt would not build what the workspace asks for."""
    global _lends_memory
    build, root = begin(), _project_root()
    _lends_memory = lends_memory
    if not root and (own := project.own_files(build.workspace.root)):
        raise UserError(
            f"{own[0]} would not be built from here. Run `gs-warehouse build`, or "
            "`dbt build` in the workspace."
        )
    if root and project.package_stamp(project.package_folder(root)) != (
        project.package_stamp(PROJECT)
    ):
        raise UserError(
            f"{project.package_folder(root)} differs from the installed gs-warehouse. "
            "Install the same release of both; `gs-warehouse build` does so."
        )
    unseen = [
        name
        for name, value in build.vars.own.items()
        if name not in _dbt_vars() and build.vars.declared.get(name) != value
    ]
    unseen += ["events_model"] * (events_model != build.machine.events_model)
    for name in unseen + ["model"] * (models != build.models):
        raise UserError(
            f"dbt does not read vars.yml, and must know the var `{name}`. Run "
            "`gs-warehouse build`, or move it under `vars:` in dbt_project.yml."
        )


def _load(session: Any, full_refresh: bool) -> dict[str, Any]:
    extras.check(build())
    reference_table(build())
    if full_refresh:
        shutil.rmtree(build().workspace.target / "cache", ignore_errors=True)
    if build().platforms.keys() - build().models.keys():
        land_dumps(build(), session)
    # Landing may find that a platform's folder was renamed, so the vars are read again.
    sources, has_parts = store_sources(begin(), session)
    return {"stamp": build().input_stamp(sources), "has_parts": has_parts}


def _facts(session: Any) -> dict[str, Any]:
    resources = build().resources
    return {
        "macro_stamp": build().macro_stamp,
        "root_pattern": glob.escape(str(build().workspace.root)),
        "threads": resources.threads,
        "sql_bytes": resources.sql_bytes,
        "month_batch_rows": resources.month_batch_rows,
        "user_batch_rows": resources.user_batch_rows,
    }


def _finish(session: Any, **tables: list[dict[str, Any]]) -> None:
    print(summary.describe(build().workspace.root, **tables), flush=True)


_CALLS: dict[str, Callable[..., Any]] = {
    "start": _start,
    "load": _load,
    "facts": _facts,
    "match_columns": lambda _, **given: match_columns(build(), **given),
    "match_event_columns": lambda _, types: match_event_columns(build(), types),
    "finish": _finish,
}
