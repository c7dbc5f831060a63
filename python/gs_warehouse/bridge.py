"""What dbt's macros and Python models reach in the process that runs the build.

Macros cannot call Python, so each engine passes `call_python` on to `call`.
"""

import functools
import glob
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import yaml

from gs_warehouse import summary
from gs_warehouse.build import Build
from gs_warehouse.errors import UserError, explain
from gs_warehouse.steps import extras
from gs_warehouse.workspace import Workspace

_build: Build | None = None
_facts: dict[str, Any] = {}
_failures: list[str] = []


def workspace() -> Workspace:
    """The workspace that profiles.yml points dbt at."""
    return Workspace(Path(os.environ.get("GS_WORKSPACE", "workspace")).absolute())


def configure(dbt_vars: dict[str, Any]) -> Build:
    """Begin a build. The command's --vars arrive in GS_VARS, and dbt's own here."""
    global _build
    _build = Build(workspace(), json.loads(os.environ.get("GS_VARS", "{}")) | dbt_vars)
    return _build


def build() -> Build:
    """The running build."""
    assert _build is not None, "on-run-start has not run"
    return _build


def call(name: str, arguments: str) -> str:
    """Run a function below, with YAML in (vars may hold dates) and JSON out."""
    try:
        return json.dumps({"value": _CALLS[name](**yaml.safe_load(arguments))})
    except (UserError, OSError) as error:
        return json.dumps({"error": explain(error)})


def plainly(model: Callable[..., Any]) -> Callable[..., Any]:
    """Hold back a Python model's user errors, which dbt would bury in a traceback.

    The model then returns None, and its materialization asks for `failure`.
    """

    @functools.wraps(model)
    def wrapped(*arguments: Any) -> Any:
        try:
            return model(*arguments)
        except (UserError, OSError, MemoryError, duckdb.DatabaseError) as error:
            _failures.append(explain(error))
            return None

    return wrapped


def _start(given_vars: dict[str, Any], full_refresh: bool) -> dict[str, Any]:
    build = configure(given_vars)
    extras.check(build)
    if full_refresh:
        shutil.rmtree(build.workspace.target / "cache", ignore_errors=True)
    _facts.update(
        code_stamp=build.code_stamp,
        input_stamp=build.input_stamp(),
        root_pattern=glob.escape(str(build.workspace.root)),
        threads=build.resources.threads,
        sql_bytes=build.resources.sql_bytes,
        idle_sql_bytes=build.resources.idle_sql_bytes,
        month_batch_rows=build.resources.month_batch_rows,
        user_batch_rows=build.resources.user_batch_rows,
    )
    return _facts


def _failure() -> None:
    if _failures:
        raise UserError(_failures.pop())


def _finish(**tables: list[dict[str, Any]]) -> None:
    print(summary.describe(build().workspace.root, **tables), flush=True)


_CALLS: dict[str, Callable[..., Any]] = {
    "start": _start,
    "facts": lambda: _facts,
    "failure": _failure,
    "finish": _finish,
}
