"""JSON Lines, where a damaged record costs that record alone."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

import msgspec
import numpy as np

from gs_warehouse.errors import UserError
from gs_warehouse.landing.streams import MAX_RECORD_BYTES, peek
from gs_warehouse.landing.tally import Tally

LINES_A_CALL = 128  # bounds what one bad line slows, and how long the GIL is held
BETWEEN = re.compile(r"[\s\0\ufeff,\x1a]*")
RESTART = re.compile(r'(?<![:,\[])(?<![:,] )\{"')
DOCUMENT = re.compile(rb"\s*(\[|\{\s*\n)")
UNPARSED = (ValueError, RecursionError)
LENIENT = json.JSONDecoder(strict=False)


class Batch(NamedTuple):
    """Records, each with its line and the place of its JSON text in `block`."""

    records: list[Any]
    lines: np.ndarray
    block: bytes
    spans: np.ndarray

    def source_text(self, index: int) -> bytes:
        start, end = self.spans[index].tolist()
        return self.block[start:end].strip()


def is_json(head: bytes) -> bool:
    """Whether text is JSON, even if its first line is damaged."""
    start = rb'[\s\0]*(\[\s*[{\]]|\{\s*["}])|[^\n]*\n\s*\{".*\}\s*$'
    return re.match(start, head[: 1 << 20], re.MULTILINE) is not None


def first_keys(head: bytes) -> set[str]:
    """The keys of the first records."""
    lines = head[: 1 << 20].split(b"\n", 50)[:50]
    values = (value for line in lines for value, _, _ in _salvage(line))
    return {key for value in values if isinstance(value, dict) for key in value}


def as_lines(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """JSON Lines as they are; an array or indented records as one record a line."""
    head, blocks = peek(blocks)
    if not DOCUMENT.match(head):
        return blocks
    whole = b""
    for block in blocks:
        if len(whole := whole + block) > MAX_RECORD_BYTES:
            raise UserError(
                f"is a JSON document of over {MAX_RECORD_BYTES >> 20} MB. Write it "
                "with one record a line, as `jq -c '.[]'` does."
            )
    values = [value for value, _, _ in _salvage(whole)]
    if any(isinstance(value, Exception) for value in values):
        if re.search(rb'^\{".*\}\s*$', whole, re.MULTILINE):
            return iter([whole])  # JSON Lines after all, with a damaged first line
        raise UserError("is a JSON document that is damaged or cut short. Mend it.")
    records = chain.from_iterable(v if isinstance(v, list) else [v] for v in values)
    return iter(["".join(json.dumps(record) + "\n" for record in records).encode()])


def batches(blocks: Iterator[bytes], shape: Any, tally: Tally) -> Iterator[Batch]:
    """The records of each block as `shape`; what does not parse is rejected."""
    decoder = msgspec.json.Decoder(shape)
    first_line = 1
    for block in blocks:
        view, data = memoryview(block), np.frombuffer(block, np.uint8)
        ends = np.flatnonzero(data == ord("\n")) + 1
        spans = np.column_stack((np.append(0, ends)[:-1], ends))
        opens = data[spans[:, 0]] == ord("{")
        records: list[Any] = []
        places = [np.empty((0, 3), np.int64)]
        numbered = np.column_stack((np.arange(len(ends)) + first_line, spans))
        for at in range(0, len(ends), LINES_A_CALL):
            run = numbered[at : at + LINES_A_CALL]
            try:
                found = decoder.decode_lines(view[run[0, 1] : run[-1, 2]])
            except UNPARSED:
                found = []
            if len(found) != len(run) or not opens[at : at + LINES_A_CALL].all():
                found, run = _line_by_line(block, run, decoder, tally)
            records += found
            places.append(run)
        first_line += len(ends)
        if records:
            place = np.concatenate(places)
            yield Batch(records, place[:, 0], block, place[:, 1:])


def _line_by_line(
    block: bytes, run: np.ndarray, decoder: "msgspec.json.Decoder[Any]", tally: Tally
) -> tuple[list[Any], np.ndarray]:
    records, places = [], []
    for line, start, end in run.tolist():
        with suppress(*UNPARSED):
            records.append(decoder.decode(block[start:end]))
            places.append((line, start, end))
            continue
        for value, left, right in _salvage(block[start:end]):
            if isinstance(value, RecursionError):
                tally.reject([line], "nested too deeply")
            elif isinstance(value, Exception):
                tally.reject([line], "not valid JSON")
            else:
                try:
                    records.append(msgspec.convert(value, decoder.type))
                    places.append((line, start + left, start + right))
                except UNPARSED as error:
                    tally.reject([line], f"not a record: {error}")
    return records, np.array(places, np.int64).reshape(-1, 3)


def _salvage(line: bytes) -> Iterator[tuple[Any, int, int]]:
    """Each value on a line, or the error in its place, with its span in bytes."""
    text = line.decode(errors="surrogateescape")
    at = offset = counted = 0
    while (at := _skip(text, at)) < len(text):
        try:
            value, end = LENIENT.raw_decode(text, at)
            if not isinstance(value, dict | list):
                raise ValueError
        except UNPARSED as error:
            value, end = error, _next_record(text, at + 1)
        left = offset + len(text[counted:at].encode(errors="surrogateescape"))
        offset = left + len(text[at:end].encode(errors="surrogateescape"))
        yield value, left, offset
        at = counted = end


def _skip(text: str, at: int) -> int:
    match = BETWEEN.match(text, at)
    return match.end() if match else at


def _next_record(text: str, at: int) -> int:
    """Where a whole record starts after a cut one on the same line, if one does."""
    for match in islice(RESTART.finditer(text, at), 10):
        with suppress(*UNPARSED):
            end = LENIENT.raw_decode(text, match.start())[1]
            if text[end : end + 1] in "{\0\r\n":
                return match.start()
    return len(text)
