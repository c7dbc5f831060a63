"""Chosen fields of JSON Lines as columns: the fast way through a dump."""

import io
from collections.abc import Iterator
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
import numpy as np
import pyarrow as pa

from gs_warehouse.landing import jsonl, values
from gs_warehouse.landing.tally import Tally

SLICE_BYTES = 512 << 10


class Fields(NamedTuple):
    """Records, with the line number of each and, if asked for, its JSON."""

    lines: np.ndarray
    records: list[Any]
    texts: list[bytes]

    def values(self, path: str) -> list[Any]:
        """A field such as `id` or `actor.login`; None where it is absent."""
        name, _, inner = path.partition(".")
        found = map(attrgetter(name), self.records)
        return [getattr(value, inner, None) for value in found] if inner else [*found]

    def column(self, path: str) -> pa.Array:
        """A field as text; null where it is absent, null, an object or a list."""
        return values.text(self.values(path))

    def only(self, mask: np.ndarray) -> "Fields":
        rows = np.flatnonzero(mask).tolist()
        records, texts = self.records, self.texts
        return Fields(
            self.lines[mask], [records[i] for i in rows], [texts[i] for i in rows]
        )


def shape(*names: str, **objects: tuple[str, ...]) -> Any:
    """The type of a record with these fields, and of the objects inside it.

    Every field takes a value of any type, so that an odd one costs no record.
    """
    others = str | float | bool | list[Any] | None
    fields = [(name, Any, None) for name in names]
    fields += [(name, shape(*inner) | others, None) for name, inner in objects.items()]
    return msgspec.defstruct("Record", fields, gc=False)


def read(
    blocks: Iterator[bytes],
    record: Any,
    tally: Tally,
    batch_bytes: int,
    with_texts: bool = False,
) -> Iterator[Fields]:
    """Batches of records of a `shape`. Other fields are passed over unbuilt."""
    decoder = msgspec.json.Decoder(record)
    lines: list[Any] = []
    records: list[Any] = []
    texts: list[bytes] = []
    line, size = 1, 0
    for block in _slices(blocks):
        count = np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))
        whole: list[Any] = io.BytesIO(block).readlines() if with_texts else []
        try:
            found = list(map(decoder.decode, whole)) or decoder.decode_lines(block)
        except jsonl.UNPARSED:
            found = []
        numbers: Any = np.arange(line, line + count)
        if len(found) != count:
            numbered = enumerate(io.BytesIO(block), line)
            parsed = list(jsonl.parse_each(numbered, tally, record))
            found, numbers, whole = ([row[i] for row in parsed] for i in range(3))
        records += found
        lines.append(np.asarray(numbers, np.int64))
        texts += whole if with_texts else []
        line, size = line + int(count), size + len(block)
        if records and size >= batch_bytes:
            yield Fields(np.concatenate(lines), records, texts)
            lines, records, texts, size = [], [], [], 0
    if records:
        yield Fields(np.concatenate(lines), records, texts)


def _slices(blocks: Iterator[bytes]) -> Iterator[memoryview]:
    """Whole lines in pieces. Decoding holds the GIL, which decompression needs too."""
    for block in blocks:
        start = 0
        while start < len(block):
            end = block.find(b"\n", start + SLICE_BYTES) + 1 or len(block)
            yield memoryview(block)[start:end]
            start = end
