"""What is landed, as tables, and `forget`."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import xxhash
from msgspec.structs import replace

from gs_warehouse.errors import UserError
from gs_warehouse.landing import manifest
from gs_warehouse.landing.manifest import Dump, File, Key
from gs_warehouse.landing.scan import HIDDEN, platform_of, printable, scan

if TYPE_CHECKING:
    import pyarrow as pa

FORGOTTEN = "forgotten; to load it again, build once without it and put it back"


def listing(workspace: Path) -> str:
    """A digest of the dumps in data/ and of what has been forgotten."""
    dumps = [(e.path, e.size, e.mtime) for e in scan(workspace) if not e.ignored]
    state = dumps, manifest.read(workspace).forgets
    return xxhash.xxh3_128_hexdigest(repr(state).encode())


def platforms(workspace: Path) -> list[str]:
    """The folders of data/, and the platforms that have landed dumps."""
    folders = {
        platform_of(folder.name)
        for folder in workspace.glob("data/*")
        if folder.is_dir() and not HIDDEN.match(folder.name.lower())
    }
    return sorted(folders | {dump.platform for dump in manifest.read(workspace).dumps})


def forget(workspace: Path, paths: Iterable[str | Path]) -> list[str]:
    """Remove the landed data of these files or folders; return the files' paths.

    A file that is still in data/ is ignored from then on, as are its copies.
    """
    with manifest.editing(workspace) as state:
        known = [file for file in state.files if file.dump]
        known += [file for file, _ in state.pending]
        keys = {f.key for path in paths for f in _named(workspace, Path(path), known)}
        gone = {file.path: file for file in known if file.key in keys}
        state.files = [file for file in state.files if file.key not in keys]
        taken = {file.path for file in state.files}
        state.files += [
            replace(file, ignored=FORGOTTEN)
            for file in gone.values()
            if not file.deleted and file.path not in taken
        ]
        state.dumps = [dump for dump in state.dumps if dump.key not in keys]
        state.pending = [read for read in state.pending if read[0].key not in keys]
        state.forgets += 1
        manifest.write(workspace, state)
        manifest.sweep(workspace, state)
    return sorted(gone)


def _named(workspace: Path, path: Path, known: list[File]) -> list[File]:
    """The files at or under a path from the workspace, from here, or from data/."""
    for guess in (path, Path(os.path.relpath(path, workspace)), "data" / path):
        name = printable(guess.as_posix())
        if found := [f for f in known if f"{f.path}/".startswith(f"{name}/")]:
            return found
    raise UserError(
        f"No landed file is at {path}, so nothing was forgotten. Give the path as the "
        "dump_files table has it, such as data/reddit/RC_2017-01.zst."
    )


def principals(files: Iterable[File]) -> dict[Key, File]:
    """For each dump, the file that stands for it; any others are its copies."""
    chosen: dict[Key, File] = {}
    for file in sorted(files, key=lambda f: (f.deleted, len(f.path), f.path)):
        if not file.ignored:
            chosen.setdefault(file.key, file)
    return chosen


def files(workspace: Path) -> "pa.Table":
    """A row per file that is in data/, or was landed and then deleted."""
    state = manifest.read(workspace)
    dumps = {dump.key: dump for dump in state.dumps}
    principal = principals(state.files)
    rows = []
    for file in sorted(state.files, key=lambda f: (f.platform, f.path)):
        about: tuple[str | None, ...]
        counts = (0, 0, 0)
        if file.ignored:
            about = None, "ignored", file.ignored, None
        elif (first := principal[file.key]) is not file:
            about = file.dump, "copy", f"same as {first.path}", dumps[file.key].source
        else:
            dump = dumps[file.key]
            status = "deleted" if file.deleted else "loaded"
            about = file.dump, status, _columns_read(dump), dump.source
            counts = dump.landed, sum(dump.skips.values()), dump.rejected
        rows.append(
            (
                file.platform,
                file.path,
                *about,
                file.size,
                sum(counts),
                *counts,
                file.checksum or None,
            )
        )
    return _table(
        rows,
        "platform path dump status note source bytes:int64 records:int64 "
        "landed:int64 skipped:int64 rejected:int64 checksum",
    )


def parts(workspace: Path) -> "pa.Table":
    """A row per Parquet file and month in it."""
    rows = [
        (*dump.key, dump.source, dump.part, month, records, dump.version)
        for dump in manifest.read(workspace).dumps
        for month, records in dump.months
    ]
    return _table(rows, "platform dump source path month:date32 records:int64 version")


def skips(workspace: Path) -> "pa.Table":
    """A row per dump and rule that left records out."""
    dumps = manifest.read(workspace).dumps
    rows = [(*d.key, *skip) for d in dumps for skip in sorted(d.skips.items())]
    return _table(rows, "platform dump reason records:int64")


def rejects(workspace: Path) -> "pa.Table":
    """A row per rejected record, for the first 1,000 of each dump."""
    dumps = manifest.read(workspace).dumps
    rows = [(*dump.key, *reject) for dump in dumps for reject in dump.rejects]
    return _table(rows, "platform dump line:int64 reason")


def _columns_read(dump: Dump) -> str | None:
    if dump.reading is None or not dump.reading.columns:
        return None
    pairs = (f"{ours}={theirs}" for ours, theirs in dump.reading.columns.items())
    return "columns: " + ", ".join(pairs)


def _table(rows: list[Any], columns: str) -> "pa.Table":
    import pyarrow as pa

    fields = [column.partition(":") for column in columns.split()]
    return pa.table(
        {
            name: pa.array([row[i] for row in rows], kind or "string")
            for i, (name, _, kind) in enumerate(fields)
        }
    )
