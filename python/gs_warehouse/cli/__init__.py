"""The `gs-warehouse` command. Each module adds its own subcommands."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version

from gs_warehouse.cli import (
    build,
    export,
    forget,
    methods,
    report,
    sql,
    synthetic,
    tune,
)
from gs_warehouse.errors import UserError, explain


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="gs-warehouse",
        description="Generalist-specialist scores from activity logs.",
    )
    parser.add_argument("--version", action="version", version=version("gs-warehouse"))
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in (build, forget, report, methods, sql, export, tune, synthetic):
        module.add_commands(commands)
    options, others = parser.parse_known_args(arguments)
    if others and "dbt_flags" not in options:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    options.dbt_flags = others
    signal.signal(signal.SIGINT, _stop)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows pipes lack most characters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options.run(options)
    except (UserError, OSError) as error:
        print(f"Error: {explain(error)}", file=sys.stderr)
        return 1
    return 0


def _stop(*_: object) -> None:
    """Exit at once: every write survives a kill, so there is nothing to unwind."""
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os.write(2, b"\nInterrupted. Run the same command again to carry on.\n")
    os._exit(130)
