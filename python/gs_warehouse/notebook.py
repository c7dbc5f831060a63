"""Building and opening a workspace from Python."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from gs_warehouse.errors import UserError
from gs_warehouse.workspace import Workspace

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_connections: dict[Path, WeakSet["DuckDBPyConnection"]] = defaultdict(WeakSet)


def build(workspace: str | os.PathLike[str], *flags: str, **vars: Any) -> None:
    """Run `gs-warehouse build`, with these vars over those in vars.yml.

    `flags` go to dbt, as in "--full-refresh". A failure raises UserError. A build needs
    the file to itself, so it closes what `connect` opened on this workspace.
    """
    root = _root(workspace)
    for connection in _connections.pop(root.resolve(), ()):
        connection.close()
    # In a process of its own, as dbt keeps its locks, its memory and its global state.
    command = [sys.executable, "-P", "-m", "gs_warehouse", "build"]
    with subprocess.Popen(
        [*command, root, "--vars", json.dumps(vars, default=str), *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    ) as process:
        assert process.stdout
        lines = []
        try:
            for line in process.stdout:
                lines.append(line)
                print(line, end="", flush=True)
        except KeyboardInterrupt:
            process.kill()  # every write survives a kill
            raise
    if process.returncode:
        cause = "".join(["\n", *lines]).partition("\nError: ")[2].strip()
        raise UserError(cause or f"The build stopped with status {process.returncode}.")


def connect(workspace: str | os.PathLike[str]) -> "DuckDBPyConnection":
    """A read-only DuckDB connection to a built workspace."""
    from gs_warehouse.warehouse.status import warn_if_unfinished

    root = _root(workspace)
    connection = Workspace(root).connect()
    warn_if_unfinished(connection)
    _connections[root.resolve()].add(connection)
    return connection


def _root(workspace: str | os.PathLike[str]) -> Path:
    return Path(workspace).expanduser().absolute()
