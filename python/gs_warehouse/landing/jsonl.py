"""JSON Lines, where a damaged record costs that record alone."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import msgspec
import numpy as np

from gs_warehouse.errors import UserError
from gs_warehouse.landing.streams import MAX_RECORD_BYTES, peek
from gs_warehouse.landing.tally import Tally

Record = dict[str, Any]

BETWEEN = re.compile(r"[\s\0\ufeff,\x1a]*")
RESTART = re.compile(r'(?<![:,\[])(?<![:,] )\{"')
DOCUMENT = re.compile(rb"\s*(\[|\{\s*\n)")
UNPARSED = (ValueError, RecursionError)
LENIENT = json.JSONDecoder(strict=False)


def is_json(head: bytes) -> bool:
    """Whether text is JSON, even if its first line is damaged."""
    start = rb'[\s\0]*(\[\s*[{\]]|\{\s*["}])|[^\n]*\n\s*\{".*\}\s*$'
    return re.match(start, head[: 1 << 20], re.MULTILINE) is not None


def first_keys(head: bytes) -> set[str]:
    """The keys that the first records have between them."""
    found = chain.from_iterable(map(_salvage, islice(io.BytesIO(head), 50)))
    return {key for value, _ in found if isinstance(value, dict) for key in value}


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
    values = [value for value, _ in _salvage(whole)]
    if any(isinstance(value, Exception) for value in values):
        if re.search(rb'^\{".*\}\s*$', whole, re.MULTILINE):
            return iter([whole])  # JSON Lines after all, with a damaged first line
        raise UserError("is a JSON document that is damaged or cut short. Mend it.")
    records = chain.from_iterable(v if isinstance(v, list) else [v] for v in values)
    return iter(["".join(json.dumps(record) + "\n" for record in records).encode()])


def batches(
    blocks: Iterator[bytes], tally: Tally
) -> Iterator[tuple[np.ndarray, list[Record]]]:
    """Each block's whole records, with their line numbers."""
    line = 1
    for block in blocks:
        texts = io.BytesIO(block).readlines()
        found = list(parse_each(enumerate(texts, line), tally))
        line += len(texts)
        if found:
            yield np.array([row[1] for row in found]), [row[0] for row in found]


def parse_each(
    lines: Iterable[tuple[int, bytes]], tally: Tally, record: Any = Record
) -> Iterator[tuple[Any, int, bytes]]:
    """The records on numbered lines, each with its line and its own text."""
    decode = msgspec.json.Decoder(record).decode
    for line, whole in lines:
        try:
            yield decode(whole), line, whole
        except UNPARSED:
            for value, text in _salvage(whole):
                if isinstance(value, RecursionError):
                    tally.reject([line], "nested too deeply")
                    continue
                try:
                    yield msgspec.convert(value, record), line, text
                except UNPARSED:
                    tally.reject([line], "not a valid JSON object")


def _salvage(line: bytes) -> Iterator[tuple[Any, bytes]]:
    """Each value on a line, or the error in its place, with its text."""
    text = line.decode(errors="surrogateescape")
    end = 0
    while (at := _skip(text, end)) < len(text):
        try:
            value, end = LENIENT.raw_decode(text, at)
            if not isinstance(value, dict | list):
                raise ValueError
        except UNPARSED as error:
            value, end = error, _next_record(text, at + 1)
        yield value, text[at:end].encode(errors="surrogateescape")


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
