"""Chosen fields of JSON Lines as columns of text: the fast way through a dump."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from gs_warehouse.landing import jsonl, scanner
from gs_warehouse.landing.tally import Tally
from gs_warehouse.landing.values import as_text

BATCH_BYTES = 16 << 20
BATCH_LINES = 1 << 15

_plan = cache(scanner.plan)


class Fields(NamedTuple):
    """Records, as their line numbers and the places of their fields in `data`."""

    paths: tuple[str, ...]
    lines: np.ndarray
    data: np.ndarray
    spans: np.ndarray

    def column(self, path: str) -> pa.Array:
        """A field as text; null where it is absent, null, an object or a list."""
        buffers = scanner.gather(self.data, self.spans, self.paths.index(path))
        return pa.Array.from_buffers(
            pa.string(), len(self.spans), [pa.py_buffer(part) for part in buffers]
        )

    def texts(self) -> Iterator[memoryview]:
        """Each record's own JSON."""
        data = self.data.data
        return (data[start:end] for start, end in self.spans[:, -1].tolist())

    def only(self, rows: np.ndarray) -> "Fields":
        """The records that a mask or an index picks."""
        return self._replace(lines=self.lines[rows], spans=self.spans[rows])


def read(
    blocks: Iterator[bytes], paths: tuple[str, ...], tally: Tally
) -> Iterator[Fields]:
    """Batches of records, each valid until the next. See `scanner.plan` for paths."""
    spans = np.empty((BATCH_LINES, len(paths) + 1, 2), np.int32)
    scanned = np.empty(BATCH_LINES, bool)
    line = 1
    for data in _padded(blocks):
        at, end = 0, len(data) - scanner.PADDING
        while at < end:
            count, at = scanner.scan(data, at, end, _plan(paths), spans, scanned)
            batch = Fields(paths, np.arange(line, line + count), data, spans[:count])
            line += count
            if not scanned[:count].all():
                batch = _parse_declined(batch, scanned[:count], tally)
            if len(batch.lines):
                yield batch


def _padded(blocks: Iterator[bytes]) -> Iterator[np.ndarray]:
    """The blocks, joined in one buffer that is used again and again."""
    buffer = np.empty(BATCH_BYTES * 5 // 4, np.uint8)
    size = 0
    for block in blocks:
        if (needed := size + len(block) + scanner.PADDING) > len(buffer):
            buffer = np.concatenate((buffer[:size], np.empty(needed, np.uint8)))
        buffer[size : size + len(block)] = np.frombuffer(block, np.uint8)
        size += len(block)
        if size >= BATCH_BYTES:
            yield buffer[: size + scanner.PADDING]
            size = 0
    yield buffer[: size + scanner.PADDING]


def _parse_declined(batch: Fields, scanned: np.ndarray, tally: Tally) -> Fields:
    """Parse the declined lines in full, and put their values after the data."""
    declined, kept = batch.only(~scanned), batch.only(scanned)
    numbered = zip(declined.lines.tolist(), map(bytes, declined.texts()), strict=True)
    steps = [path.rstrip("?").split(".") for path in batch.paths]
    added = bytearray()
    lines, spans = [], []
    for record, line, text in jsonl.parse_each(numbered, tally):
        lines.append(line)
        for value in (*(_value(record, keys) for keys in steps), text.strip()):
            start = len(batch.data) + len(added)
            added += value or b""
            spans.append((-1, -1) if value is None else (start, start + len(value)))
    parsed = np.array(spans, np.int32).reshape(-1, *kept.spans.shape[1:])
    both = Fields(
        batch.paths,
        np.concatenate((kept.lines, np.array(lines, np.int64))),
        np.concatenate((batch.data, np.frombuffer(added, np.uint8))),
        np.concatenate((kept.spans, parsed)),
    )
    return both.only(np.argsort(both.lines, kind="stable"))


def _value(found: Any, keys: list[str]) -> bytes | None:
    for key in keys:
        found = found.get(key) if isinstance(found, dict) else None
    text = as_text(found)
    return None if text is None else text.encode()
