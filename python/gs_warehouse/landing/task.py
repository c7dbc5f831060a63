"""Lands one dump. This is all that a worker process or a Spark executor runs."""

import uuid
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from gs_warehouse.errors import UserError
from gs_warehouse.landing import github, jsonl, manifest, parts, reddit, streams
from gs_warehouse.landing.formats import refuse_unreadable
from gs_warehouse.landing.logs import Log
from gs_warehouse.landing.manifest import Dump, File, Reading
from gs_warehouse.landing.options import ReadOptions
from gs_warehouse.landing.scan import COMPRESSED, SOURCES, Entry, partition
from gs_warehouse.landing.tally import Tally
from gs_warehouse.landing.writer import Writer
from gs_warehouse.support import interrupt

AHEAD_BYTES = 2 << 20
REPORT_BYTES = 16 << 20


class Task(NamedTuple):
    """A file to read. While it runs, `meter` holds the bytes read so far."""

    workspace: Path
    entry: Entry
    options: ReadOptions
    meter: Path


class Outcome(NamedTuple):
    """The small summary of a task: the file and its dump, or what is wrong."""

    task: Task
    read: tuple[File, Dump] | None
    problem: str | None = None


def run(task: Task) -> Outcome:
    """Write the file's Parquet, which counts only once the manifest names it."""
    content = streams.Content(Path(task.entry.location))
    draft = task.workspace / manifest.SCRATCH / f"{uuid.uuid4().hex}.parquet"
    try:
        return Outcome(task, _land(task, content, draft))
    except UserError as error:
        promised = COMPRESSED.get(Path(task.entry.path).suffix.lower())
        if promised and content.position and not content.compression:
            return Outcome(task, None, f"is not {promised}, and {error}")
        return Outcome(task, None, str(error))
    finally:
        for leftover in (draft, draft.with_suffix(".spool"), task.meter):
            leftover.unlink(missing_ok=True)


def _land(task: Task, content: streams.Content, draft: Path) -> tuple[File, Dump]:
    entry, tally = task.entry, Tally()
    if entry.size == 0:
        raise UserError("is empty. Download it again, or remove it.")
    with _thread() as helper, ExitStack() as stack:
        source, reading, tables = _open(task, content, tally, helper, draft)
        writer = stack.enter_context(Writer(draft, entry.platform, source, helper))
        reported = 0
        for table in tables:
            interrupt.check()
            tally.landed += len(table)
            writer.add(table)
            if content.position > reported + REPORT_BYTES:
                task.meter.write_text(str(reported := content.position))
        tally.check()
        writer.finish()
        if content.position != entry.size:
            raise UserError(
                "changed while it was read. Build again once it is complete."
            )
        key = content.digest.hexdigest()
        if reading and reading.partition:  # equal files in two folders are two dumps
            key = parts.version(key, reading.partition)
        how = reading and (reading.columns, reading.settings)
        checksum = content.checksum.hexdigest()
        file = File(entry.platform, entry.path, entry.size, entry.mtime, checksum, key)
        dump = Dump(
            platform=entry.platform,
            dump=key,
            source=source,
            version=parts.version(entry.platform, key, how),
            part_bytes=0,
            months=sorted(writer.months.items(), key=lambda month: str(month[0])),
            span=writer.span,
            with_ids=writer.with_ids,
            skips=dict(tally.skips),
            rejected=tally.rejected,
            rejects=tally.first_rejects(),
            reading=reading,
        )
        writer.describe(parts.footer(file, dump))
    writer.stamp(key)
    return file, parts.seal(task.workspace, draft, dump)


def _open(
    task: Task, content: streams.Content, tally: Tally, helper: Executor, draft: Path
) -> tuple[str, Reading | None, Iterator[pa.Table]]:
    """Choose the reader by what the file holds, whatever its name."""
    platform, options = task.entry.platform, task.options
    log = Log(platform, partition(task.entry.path), options, tally)
    head, chunks = streams.peek(content.chunks())
    if head.startswith(b"PAR1"):
        path = _seekable(content, chunks, draft.with_suffix(".spool"))
        return "log", log.reading, log.read_parquet(path)
    refuse_unreadable(head)
    encoding = "utf-8" if jsonl.is_json(head) else options.encoding
    blocks = streams.whole_lines(streams.as_utf8(chunks, encoding))
    if task.entry.size > AHEAD_BYTES:
        blocks = streams.ahead(blocks, helper)
    head, blocks = streams.peek(blocks)
    if len(head) < streams.PEEK_BYTES and not head.strip():
        return platform if platform in SOURCES else "log", None, iter(())
    if not jsonl.is_json(head):
        return "log", log.reading, log.read_delimited(blocks)
    head, blocks = streams.peek(jsonl.as_lines(blocks))
    if platform in SOURCES and not options.adds_columns:
        source = reddit if platform == "reddit" else github
        if source.is_dump(jsonl.first_keys(head)):
            return platform, None, source.read(blocks, tally)
    return "log", log.reading, log.read_json(blocks)


def _seekable(content: streams.Content, chunks: Iterator[bytes], spool: Path) -> Path:
    """Read the content to its end; return a file that holds it uncompressed."""
    with spool.open("wb") as file:
        for chunk in chunks:
            if content.compression:
                file.write(chunk)
    return spool if content.compression else content.path


@contextmanager
def _thread() -> Iterator[Executor]:
    """One thread to decompress and write on, which leaves a core to parsing."""
    thread = ThreadPoolExecutor(1)
    try:
        yield thread
    finally:
        thread.shutdown(cancel_futures=True)
