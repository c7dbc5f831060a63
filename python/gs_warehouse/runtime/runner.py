"""Runs dbt on a workspace from any directory, and reports in plain words."""

import gc
import json
import logging
import os
import re
import sys
from collections.abc import Mapping, Sequence
from contextlib import chdir
from typing import Any

from gs_warehouse.config.build import Build
from gs_warehouse.config.project import set_up
from gs_warehouse.errors import UserError, explain
from gs_warehouse.runtime.requirements import check_spark
from gs_warehouse.workspace import Workspace

# Any of these asks for dbt's own log in place of ours.
LOG_FLAGS = ("--log-level", "--log-format", "--debug", "-d", "--quiet", "-q")
SLOW_SECONDS = 2


def build_workspace(
    workspace: Workspace, given_vars: Mapping[str, Any], flags: Sequence[str]
) -> None:
    """`dbt build`, after checks that should not wait for dbt to start."""
    build = Build(workspace, given_vars)
    if re.search(r"(^| )(-t|--target)[ =]spark( |$)", " ".join(flags)):
        check_spark()
    workspace.claim()
    # dbt parses the project again whenever --vars changes, so it gets only those
    # that it needs itself.
    os.environ["GS_VARS"] = json.dumps(given_vars, default=str)
    for_dbt = json.dumps(build.dbt_vars, default=str)
    results = run_dbt(workspace, ["build", "--vars", for_dbt, *flags])
    if all(result.node.name != "analysis_status" for result in results):
        print(
            "Built what was selected. If an input has changed, the other tables, and "
            "analysis_status, which says why a table is empty, need a whole build."
        )


def run_dbt(workspace: Workspace, arguments: Sequence[str]) -> Any:
    """Run a dbt command in the workspace's project. A failure is a UserError."""
    gc.set_threshold(200_000, 50, 100)  # dbt makes thousands of objects for each node.
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    set_up(workspace.root)
    os.environ["GS_WORKSPACE"] = str(workspace.root)
    given = {argument.split("=")[0] for argument in arguments}
    defaults = {
        "--project-dir": workspace.root,
        "--target-path": workspace.target,
        "--log-path": workspace.root / "logs",
        "--log-level-file": "info",
    }
    if (workspace.root / "profiles.yml").exists():
        defaults["--profiles-dir"] = workspace.root
    is_plain = given.isdisjoint(LOG_FLAGS)
    if is_plain:
        defaults["--log-level"] = "none"
        logging.raiseExceptions = False  # On a full disk, dbt cannot write its log.
    flags = [f"{flag}={value}" for flag, value in defaults.items() if flag not in given]
    runner = dbtRunner(callbacks=[_show_progress] if is_plain else [])
    with chdir(workspace.root):  # where the paths in a user's models and profile start
        outcome: Any = runner.invoke([*arguments, *flags])
        DuckDBConnectionManager.close_all_connections()  # dbt leaves the file open
    if outcome.exception:
        raise UserError(_cause(str(outcome.exception)))
    if not outcome.success:
        failed = [r for r in outcome.result if r.status in ("error", "fail")]
        raise UserError("\n".join(dict.fromkeys(map(_failure, failed))))
    return outcome.result


def _show_progress(event: Any) -> None:
    """On a terminal, the running step; everywhere, each step that was slow."""
    if event.info.name == "NodeStart" and sys.stderr.isatty():
        name = event.data.node_info.node_name[:70]
        print(f"\033[K{name}\r", end="", file=sys.stderr, flush=True)
    elif event.info.name == "LogModelResult":
        step = event.data
        if step.execution_time >= SLOW_SECONDS:
            name, seconds = step.node_info.node_name, step.execution_time
            line = f"[{step.index}/{step.total}] {name}: {seconds:.0f} s"
            print(line.ljust(72), file=sys.stderr, flush=True)
    elif event.info.name == "NothingToDo":
        print(event.info.msg, file=sys.stderr)


def _failure(result: Any) -> str:
    if result.status == "fail":
        return f"The check {result.node.name} failed. {result.message}"
    if result.node.package_name != "gs_warehouse":
        return f"In {result.node.original_file_path}: {_cause(result.message)}"
    return _cause(result.message)


def _cause(message: str) -> str:
    """A dbt error without its headings and its trail of macros or of Python."""
    noise = r"^\s*(> .*|(Database|Runtime) Error( in .*)?|.* failed, error:)\n?"
    text = re.sub(noise, "", message.split(".UserError: ")[-1], flags=re.MULTILINE)
    return explain(re.sub(r"^  ", "", text, flags=re.MULTILINE).strip())
