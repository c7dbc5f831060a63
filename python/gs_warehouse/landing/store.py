"""The folder landed/, changed so that a build may die at any moment and lose nothing.

The manifest is written first, with the moves of parts that it calls for. They are then
made, or else by the next build. Only a move that the manifest lists removes a part.
"""

import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec.structs import replace

from gs_warehouse.errors import UserError
from gs_warehouse.landing import manifest
from gs_warehouse.landing.manifest import (
    PARTS,
    PENDING,
    REPLACED,
    SCRATCH,
    Dump,
    Key,
    Manifest,
)


def read(workspace: Path) -> Manifest:
    """What is landed: the manifest's dumps, and the parts that it does not name."""
    return _with_strays(workspace, manifest.read(workspace))


def _names(folder: Path) -> set[str]:
    return {path.name for path in folder.glob("[!.]*.parquet")}


def _with_strays(workspace: Path, state: Manifest) -> Manifest:
    """Count the parts of a lost or older manifest, as those of deleted files."""
    there = _names(workspace / PARTS)
    named = {dump.part for dump in state.dumps} | state.moves.keys()
    strays = [workspace / PARTS / n for n in there if f"{PARTS}/{n}" not in named]
    if not strays:
        return state
    from gs_warehouse.landing.parts import describe

    dumps = {dump.key: dump for dump in state.dumps}
    files, moves = list(state.files), dict(state.moves)
    paths = {file.path for file in files}
    aside = [(f, d) for f, d in state.replaced if d.name not in there]
    unchecked = set(state.overlap_allowed)
    there |= _names(workspace / PENDING)
    for path in sorted(strays, key=lambda path: (-path.stat().st_mtime, path)):
        found = describe(path)
        if found is None or ((was := dumps.get(found[1].key)) and was.name in there):
            moves[f"{PARTS}/{path.name}"] = f"{REPLACED}/{path.name}"
            continue
        file, dump = found
        if was is None:
            name = file.long_path if file.path in paths else file.path
            files.append(replace(file, path=name, deleted=True))
            paths.add(name)
        dumps[dump.key] = dump
        unchecked.add(dump.platform)
    return replace(
        state,
        files=files,
        dumps=list(dumps.values()),
        replaced=aside,
        overlap_allowed=sorted(unchecked),
        moves=moves,
    )


def commit(
    workspace: Path,
    before: Manifest,
    after: Manifest,
    released: Collection[Key] = (),
    new: Iterable[Dump] = (),
) -> Manifest:
    """Go from one state to the next. `new` are pending parts not yet on the disk.

    A part is removed if its dump lives on in another, or is `released`. Any other
    part that stops counting is kept in replaced/.
    """
    live, keys = {d.name for d in after.dumps}, {d.key for d in after.dumps}
    moves: dict[str, str | None] = {
        f"{PENDING}/{name}": f"{PARTS}/{name}"
        for name in live & _names(workspace / PENDING)
    }
    for dump in before.dumps:
        if dump.name not in live:
            is_spare = dump.key in keys or dump.key in released
            moves[dump.part] = None if is_spare else f"{REPLACED}/{dump.name}"
    aside = {dump.name for _, dump in after.replaced}
    for _, dump in before.replaced:
        if dump.name not in aside:
            moves[f"{REPLACED}/{dump.name}"] = None
    return _carry_out(workspace, replace(after, moves=moves), new)


def _carry_out(workspace: Path, state: Manifest, new: Iterable[Dump] = ()) -> Manifest:
    manifest.write(workspace, state, new)
    for source, target in state.moves.items():
        if target is None:
            (workspace / source).unlink(missing_ok=True)
        elif (workspace / source).exists():
            (workspace / target).parent.mkdir(exist_ok=True)
            (workspace / source).replace(workspace / target)
    if state.moves:
        manifest.write(workspace, state := replace(state, moves={}))
    for name in _names(workspace / PENDING) - {d.name for _, d in state.pending}:
        (workspace / PENDING / name).unlink()
    return state


@contextmanager
def editing(workspace: Path) -> Iterator[Manifest]:
    """Hold the lock on landed/, with no moves left over and an empty scratch folder."""
    scratch = workspace / SCRATCH
    try:
        for folder in (PARTS, PENDING):
            (workspace / folder).mkdir(parents=True, exist_ok=True)
        with FileLock(workspace / "landed" / "lock", timeout=0):
            stored = manifest.read(workspace)
            state = _with_strays(workspace, stored)
            if found := len(state.dumps) - len(stored.dumps):
                print(
                    f"Recovered {found:,} part(s) of landed/ that its manifest lacked.",
                    file=sys.stderr,
                )
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir(exist_ok=True)
            try:
                yield _carry_out(workspace, state) if state.moves else state
            finally:
                shutil.rmtree(scratch, ignore_errors=True)
    except Timeout:
        raise UserError(
            f"Another build is using {workspace}. Wait for it to finish."
        ) from None
    except OSError as error:
        raise UserError(
            f"Cannot write to {workspace / 'landed'}: {error.strerror or error}. Free "
            "some disk space or make it writable, then run again: finished dumps are "
            "kept."
        ) from error
