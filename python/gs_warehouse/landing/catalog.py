"""What is landed, as tables."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from gs_warehouse.landing import manifest, store
from gs_warehouse.landing.manifest import Dump
from gs_warehouse.landing.reconcile import principals
from gs_warehouse.landing.scan import folders

if TYPE_CHECKING:
    import pyarrow as pa


def platforms(workspace: Path) -> list[str]:
    """The folders of data/, and the platforms that have landed dumps."""
    landed = {dump.platform for dump in store.read(workspace).dumps}
    return sorted(folders(workspace) | landed)


def files(workspace: Path) -> "pa.Table":
    """A row per file that is in data/, or was landed and then deleted or replaced."""
    state = store.read(workspace)
    dumps = {dump.key: dump for dump in state.dumps}
    principal = principals(state.files)
    aside = {file: dump for file, dump in state.replaced}
    rows = []
    for file in sorted([*state.files, *aside], key=lambda f: (f.platform, f.path)):
        about: tuple[str | None, ...]
        counts = (0, 0, 0)
        if file in aside:
            note = f"no longer counts; kept in {manifest.REPLACED}/{aside[file].name}"
            about = None, "replaced", note, None
        elif file.ignored:
            about = None, "ignored", file.ignored, None
        elif (first := principal[file.key]) is not file:
            about = file.dump, "copy", f"same as {first.path}", dumps[file.key].source
        else:
            dump = dumps[file.key]
            status = "deleted" if file.deleted else "loaded"
            about = file.dump, status, _how_read(dump), dump.source
            counts = dump.landed, sum(dump.skips.values()), dump.rejected
        place = file.platform, file.path
        rows.append(
            (*place, *about, file.size, sum(counts), *counts, file.checksum or None)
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
        for dump in store.read(workspace).dumps
        for month, records in dump.months
    ]
    return _table(rows, "platform dump source path month:date32 records:int64 version")


def skips(workspace: Path) -> "pa.Table":
    """A row per dump and rule that left records out."""
    dumps = store.read(workspace).dumps
    rows = [(*d.key, *skip) for d in dumps for skip in sorted(d.skips.items())]
    return _table(rows, "platform dump reason records:int64")


def rejects(workspace: Path) -> "pa.Table":
    """A row per rejected record, for the first 1,000 of each dump."""
    dumps = store.read(workspace).dumps
    rows = [(*dump.key, *reject) for dump in dumps for reject in dump.rejects]
    return _table(rows, "platform dump line:int64 reason")


def readings(workspace: Path) -> list[tuple[str, manifest.Reading]]:
    """Each landed log's platform, and how the log was read."""
    dumps = store.read(workspace).dumps
    return [(d.platform, d.reading) for d in dumps if d.reading and d.reading.columns]


def _how_read(dump: Dump) -> str | None:
    if dump.reading is None or not dump.reading.columns:
        return None
    return f"columns: {dump.reading.describe()}"


def _table(rows: list[Any], columns: str) -> "pa.Table":
    import pyarrow as pa

    fields = [column.partition(":") for column in columns.split()]
    return pa.table(
        {
            name: pa.array([row[i] for row in rows], kind or "string")
            for i, (name, _, kind) in enumerate(fields)
        }
    )
