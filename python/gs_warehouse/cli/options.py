"""Arguments that several subcommands share."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gs_warehouse.workspace import Workspace

if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = Any


def add_command(
    commands: Commands, name: str, run: Any, default_workspace: str | None = None
) -> argparse.ArgumentParser:
    """A subcommand that takes a workspace, and whose help is `run`'s docstring."""
    parser = commands.add_parser(
        name, help=run.__doc__, description=run.__doc__, allow_abbrev=False
    )
    parser.set_defaults(run=run)
    parser.add_argument(
        "workspace",
        type=lambda path: Workspace(Path(path).expanduser().absolute()),
        nargs="?" if default_workspace else None,
        default=default_workspace,
        help="the folder that holds data/",
    )
    return parser


def add_vars(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vars", default="", metavar="YAML", help="settings, over those in vars.yml"
    )
