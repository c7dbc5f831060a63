"""A part: one dump's Parquet file, which is named by its checksum and describes itself.

A part is never changed. One that needs other columns or labels is written anew.
"""

import os
import re
import uuid
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import xxhash
from msgspec.structs import replace

from gs_warehouse.errors import UserError
from gs_warehouse.landing import manifest, writer
from gs_warehouse.landing.manifest import Dump, File
from gs_warehouse.support import interrupt

FOOTER = "gs_warehouse"


class DamagedError(Exception):
    """A part cannot be decoded."""


def version(*origin: Any) -> str:
    """A digest of all that a part's rows depend on."""
    facts = manifest.FORMAT, *origin
    return manifest.digest(msgspec.json.encode(facts, order="sorted"))


def footer(file: File, dump: Dump) -> dict[str, bytes]:
    """What a part says of itself, so that it can do without the manifest."""
    return {FOOTER: msgspec.json.encode((replace(file, mtime=0), dump))}


def seal(workspace: Path, draft: Path, dump: Dump) -> Dump:
    """Make a finished draft a pending part."""
    dump = replace(dump, checksum=_checksum(draft), part_bytes=draft.stat().st_size)
    draft.replace(workspace / manifest.PENDING / dump.name)
    return dump


def locate(workspace: Path, dump: Dump) -> Path:
    """Where a pending or landed dump's part is."""
    pending = workspace / manifest.PENDING / dump.name
    return pending if pending.exists() else workspace / dump.part


def sound(workspace: Path, dumps: list[Dump], threads: int) -> set[str]:
    """The names of the parts that are there and unchanged."""

    def is_sound(dump: Dump) -> bool:
        path = locate(workspace, dump)
        try:
            if dump.checksum:
                return _checksum(path) == dump.checksum
            return path.stat().st_size == dump.part_bytes
        except OSError:
            return False

    def check(some: list[Dump]) -> list[str]:
        return [dump.name for dump in some if is_sound(dump)]

    with ThreadPoolExecutor(threads) as pool:
        shares = pool.map(check, [dumps[n::threads] for n in range(threads)])
        return {name for names in shares for name in names}


def _checksum(path: Path) -> str:
    state = xxhash.xxh3_128()
    with path.open("rb", buffering=0) as file:
        while data := file.read(1 << 18):
            interrupt.check()
            state.update(data)
    return state.hexdigest()


def rewrite(workspace: Path, file: File, dump: Dump) -> Dump:
    """A pending part with the dump's rows, in this format and the file's platform."""
    new = replace(
        dump, platform=file.platform, version=version(file.platform, dump.version)
    )
    draft = workspace / manifest.SCRATCH / f"{uuid.uuid4().hex}.parquet"
    with (
        pa.OSFile(os.fsencode(draft), "w") as sink,
        pq.ParquetWriter(sink, writer.SCHEMA, **writer.LAYOUT) as out,
    ):
        written = 0
        for rows in _row_groups(locate(workspace, dump)):
            interrupt.check()
            given = dict(zip(rows.column_names, rows.columns, strict=True))
            given["platform"] = pa.repeat(file.platform, len(rows))
            out.write_table(writer.whole(given, len(rows)))
            written += len(rows)
        out.add_key_value_metadata(footer(file, new))
    if written != dump.landed:
        raise DamagedError
    return seal(workspace, draft, new)


def _row_groups(path: Path) -> Iterator[pa.Table]:
    with _opened(path) as stored:
        for number in range(stored.num_row_groups):
            rows = stored.read_row_group(number)
            rows.validate(full=True)
            yield rows


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        with path.open("rb") as file:
            yield pq.ParquetFile(file)
    except (pa.ArrowException, OSError, KeyError, ValueError) as error:
        raise DamagedError from error


def describe(path: Path) -> tuple[File, Dump] | None:
    """A part's file and dump, from the part alone. None if it has nothing to tell."""
    try:
        if not re.fullmatch("[0-9a-f]{32}", path.stem):
            raise DamagedError
        with _opened(path) as stored:
            text = (stored.metadata.metadata or {}).get(FOOTER.encode())
            if text is None:
                return _describe_format_1(path, stored)
            file, dump = msgspec.json.decode(text, type=tuple[File, Dump])
    except DamagedError:
        raise UserError(
            f"{path} is damaged, or was not written by gs-warehouse, and the manifest "
            "does not name it. Restore it from a backup, or move it out of landed/."
        ) from None
    return file, replace(dump, checksum=path.stem, part_bytes=path.stat().st_size)


def _describe_format_1(path: Path, stored: pq.ParquetFile) -> tuple[File, Dump] | None:
    """Format 1 parts have their rows, but no file name and no count of the others."""
    if not stored.metadata.num_rows:
        return None
    months: Counter[Any] = Counter()
    ends, with_ids = [], 0
    for rows in stored.iter_batches(columns=[*writer.LABELS, "month", "time", "id"]):
        counts = rows["month"].value_counts().to_pylist()
        months.update({count["values"]: count["counts"] for count in counts})
        ends += [
            end.as_py() for end in pc.min_max(rows["time"]).values() if end.is_valid
        ]
        with_ids += len(rows) - rows["id"].null_count
    platform, key, source = (rows[label][0].as_py() for label in writer.LABELS)
    return File(platform, f"data/{platform}/recovered-{key[:8]}", 0, 0, "", key), Dump(
        platform=platform,
        dump=key,
        source=source,
        version=path.stem,
        part_bytes=path.stat().st_size,
        months=sorted(months.items(), key=lambda month: str(month[0])),
        span=(min(ends), max(ends)) if ends else None,
        with_ids=with_ids,
        skips={},
        rejected=0,
        rejects=[],
        reading=manifest.Reading() if source == "log" else None,
        stale=True,
    )
