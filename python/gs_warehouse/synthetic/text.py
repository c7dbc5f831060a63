"""Columns of synthetic text, and JSON lines put together from them by Arrow."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from gs_warehouse.synthetic.communities import made_up_word

DIGITS = np.frombuffer(b"0123456789abcdefghijklmnopqrstuvwxyz", np.uint8)
PHRASES = 600
ORNAMENTS = (".", ",", "?", ".\n\n", ' "so"', " &gt;", " café", " \U0001f642", " \\o/")


def fill(template: str, columns: Mapping[str, Any]) -> pa.Array:
    """A string for each row: the template with every $name replaced by its column.

    A name is lower-case letters, and may end in _id.
    """
    parts = [
        pc.cast(columns[part], pa.string()) if isinstance(part, str) else part
        for part in _parts(template)
    ]
    return pc.binary_join_element_wise(*parts, "")


@cache
def _parts(template: str) -> list[str | pa.Scalar]:
    """Literal text as scalars, with the names of columns between them."""
    parts = re.split(r"\$([a-z]+(?:_id)?)", template)
    return [part if n % 2 else pa.scalar(part) for n, part in enumerate(parts)]


def line_template(record: Mapping[str, Any]) -> str:
    """A record as a JSON line for `fill`. The value "#name" is a column unquoted."""
    first, *rest = json.dumps(record, separators=(",", ":")).split('"#')
    return first + "".join("$" + part.replace('"', "", 1) for part in rest) + "\n"


def joined(lines: pa.Array) -> memoryview:
    """The bytes of a column of strings, end to end."""
    offsets = np.frombuffer(lines.buffers()[1], np.int32)[lines.offset :]
    return memoryview(lines.buffers()[2])[offsets[0] : offsets[len(lines)]]


def digits(numbers: NDArray[np.integer], base: int, width: int) -> pa.Array:
    """Numbers as strings of a fixed width."""
    characters = np.empty((len(numbers), width), np.uint8)
    for position in reversed(range(width)):
        higher = numbers // base
        characters[:, position] = DIGITS[numbers - higher * base]
        numbers = higher
    return _strings(np.arange(len(numbers) + 1) * width, pa.py_buffer(characters))


def user_names(users: NDArray[np.integer]) -> pa.Array:
    stems = _words().take(users % len(_words()))
    return fill("$stem_$number", {"stem": stems, "number": users // len(_words())})


def prose(rng: np.random.Generator, rows: int, mean_phrases: float) -> pa.Array:
    """JSON-escaped nonsense, of log-normal length. A phrase is about 23 bytes."""
    lengths = rng.lognormal(np.log(mean_phrases) - 0.6, 1.1, rows).clip(1, 400)
    ends = np.concatenate([[0], np.cumsum(lengths.astype(np.int64))])
    text = _phrases().take((rng.random(ends[-1]) ** 2 * PHRASES).astype(np.int32))
    _, offsets, data = text.buffers()
    return _strings(np.frombuffer(offsets, np.int32)[ends], data)


def _strings(offsets: NDArray[np.integer], data: pa.Buffer) -> pa.Array:
    return pa.StringArray.from_buffers(
        len(offsets) - 1, pa.py_buffer(offsets.astype(np.int32)), data
    )


@cache
def _words() -> pa.Array:
    return pa.array([made_up_word(number) for number in range(256)])


@cache
def _phrases() -> pa.Array:
    rng = np.random.default_rng(0)
    words = [word.lower() for word in _words().to_pylist()]
    phrases = [
        " ".join(rng.choice(words, rng.integers(2, 6)))
        + (rng.choice(ORNAMENTS) if rng.random() < 0.3 else "")
        for _ in range(PHRASES)
    ]
    return pa.array([json.dumps(phrase)[1:-1] + " " for phrase in phrases])
