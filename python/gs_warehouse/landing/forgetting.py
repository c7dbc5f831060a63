"""`forget`: the only way for landed records to leave a workspace."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gs_warehouse.errors import UserError
from gs_warehouse.landing import store
from gs_warehouse.landing.manifest import File
from gs_warehouse.landing.reconcile import FORGOTTEN, principals
from gs_warehouse.landing.scan import printable, scan


class Loss(NamedTuple):
    """What forgetting one file does."""

    path: str
    records: int  # that leave landed/
    is_only_copy: bool  # no file in data/ holds them
    kept_by: str | None  # a file with the same content, which was not named


def forget(
    workspace: Path, paths: Iterable[str | Path], approve: Callable[[list[Loss]], None]
) -> None:
    """Remove the landed data of these files or folders, unless `approve` raises.

    A file that is still in data/ is ignored from then on.
    """
    if not (workspace / "landed").is_dir():
        raise UserError(f"Nothing is landed in {workspace}, so nothing was forgotten.")
    with store.editing(workspace) as state:
        known = [file for file in state.files if file.dump]
        # Where new content waits to take a file's place, the path means the old one.
        taken = {file.path for file in known}
        known += [file for file, _ in state.pending if file.path not in taken]
        known += [file for file, _ in state.replaced]
        named = {file for path in paths for file in _named(workspace, path, known)}
        staying = [file for file in state.files if file not in named]
        holders = principals(staying)
        there = {(entry.path, entry.size, entry.mtime) for entry in scan(workspace)}
        on_disk = {f.key for f in known if (f.path, f.size, f.mtime) in there}
        records = {file.key: dump.landed for file, dump in state.replaced}
        records |= {dump.key: dump.landed for dump in state.dumps}
        losses = []
        for file in sorted(named, key=lambda file: (len(file.path), file.path)):
            holder = holders.get(file.key)
            lost = 0 if holder else records.pop(file.key, 0)
            is_only_copy = lost > 0 and file.key not in on_disk
            losses.append(
                Loss(file.path, lost, is_only_copy, holder.path if holder else None)
            )
        approve(sorted(losses))
        marks = [replace(f, ignored=FORGOTTEN) for f in named if not f.deleted]
        after = replace(
            state,
            files=sorted(staying + marks, key=lambda file: file.path),
            dumps=[dump for dump in state.dumps if dump.key in holders],
            pending=[read for read in state.pending if read[0] not in named],
            replaced=[read for read in state.replaced if read[0] not in named],
        )
        store.commit(workspace, state, after, {file.key for file in named})


def _named(workspace: Path, given: str | Path, known: list[File]) -> list[File]:
    """The files at or under a path from the workspace, from here, or from data/."""
    if not str(given).strip():
        raise UserError("A path is empty, so nothing was forgotten.")
    path = Path(given)
    guesses = [path, Path(os.path.relpath(path, workspace))]
    for guess in guesses + (["data" / path] if path.name else []):
        name = printable(guess.as_posix())
        if found := [
            f
            for f in known
            if f"{f.path}/".startswith(f"{name}/") or f.long_path == name
        ]:
            return found
    raise UserError(
        f"No landed file is at {path}, so nothing was forgotten. Give the path as the "
        "dump_files table has it, such as data/reddit/RC_2017-01.zst."
    )
