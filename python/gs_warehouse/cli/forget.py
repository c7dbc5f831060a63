"""`forget`."""

import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from gs_warehouse.cli.options import Commands, add_command
from gs_warehouse.errors import UserError

if TYPE_CHECKING:
    from gs_warehouse.landing.forgetting import Loss


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "forget", forget)
    parser.add_argument("paths", nargs="+", help="files or folders, as in dump_files")
    parser.add_argument(
        "--yes", action="store_true", help="remove an only copy without asking"
    )


def forget(options: Namespace) -> None:
    """Remove the landed data of files, so that later builds leave it out."""
    from gs_warehouse.landing import forgetting

    options.workspace.claim()
    approve = partial(_approve, is_sure=options.yes)
    forgetting.forget(options.workspace.root, options.paths, approve)
    print("Forgotten. The tables change with the next `gs-warehouse build`.")


def _approve(losses: list["Loss"], is_sure: bool) -> None:
    for loss in losses:
        effect = f"{loss.records:,} records go"
        if loss.kept_by:
            effect = f"its records stay, as {loss.kept_by} holds the same"
        elif loss.is_only_copy:
            effect += ", and landed/ has the only copy"
        print(f"{loss.path}: {effect}", flush=True)
    if is_sure or not any(loss.is_only_copy for loss in losses):
        return
    with suppress(EOFError):
        if sys.stdin and sys.stdin.isatty():
            answer = input("Remove the only copy for good? [y/N] ")
            if answer.strip().lower() in ("y", "yes"):
                return
    raise UserError("Nothing was forgotten. To remove an only copy, add --yes.")
