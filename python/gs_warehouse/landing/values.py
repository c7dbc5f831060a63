"""Columns of loosely typed values as text, numbers and integer keys."""

import math
import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xxhash

MISSING = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None"]
MISSING += ["\\N", "-"]
UNCONVERTIBLE = (pa.ArrowException, UnicodeError, OverflowError)
BASE36 = np.full(256, 255, np.uint8)
BASE36[list(b"0123456789abcdefghijklmnopqrstuvwxyz")] = range(36)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*(?!\1)([.,]\d+)?")


def text(values: list[Any]) -> pa.Array:
    """JSON values as text. Objects, lists and broken Unicode become null."""
    try:
        return pa.array(values, pa.string())
    except UNCONVERTIBLE:
        return pa.array(map(_text, values), pa.string())


def _text(value: Any) -> str | None:
    if isinstance(value, str):
        return value if value.encode(errors="replace").decode() == value else None
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, int | float):
        return str(value).lower().removesuffix(".0")
    return None


def numbers_or_text(values: list[Any]) -> pa.Array:
    """JSON values as floats if they all are numbers, and otherwise as text."""
    try:
        return pa.array(values, pa.float64())
    except UNCONVERTIBLE:
        return text(values)


def blank_to_null(values: pa.Array) -> pa.Array:
    """Text with the usual spellings of a missing value made null."""
    missing = pc.is_in(values, pa.array(MISSING))
    return pc.if_else(missing, None, values) if missing.true_count else values


def map_distinct(
    values: pa.Array, function: Callable[[Any], Any], kind: pa.DataType
) -> pa.Array:
    """Apply a Python function once to each distinct value that is not null."""
    coded = values.dictionary_encode()
    results = [function(value) for value in coded.dictionary.to_pylist()]
    return pa.array(results, kind).take(coded.indices)


def numbers(values: pa.Array, decimal_mark: Callable[[str], str]) -> pa.Array:
    """Finite floats, or null. `decimal_mark` decides values such as 1,234."""
    if not pa.types.is_string(values.type):
        result = values.cast(pa.float64(), safe=False)
    elif pc.all(pc.ascii_is_decimal(values)).as_py():
        result = values.cast(pa.float64())
    else:
        result = map_distinct(values, lambda v: _number(v, decimal_mark), pa.float64())
    return pc.if_else(pc.is_finite(result), result, None)


def _number(value: str, decimal_mark: Callable[[str], str]) -> float | None:
    value = re.sub(r"(?<=\d)[\s'\u2019](?=\d{3})", "", value).replace("\u2212", "-")
    value = re.sub(r"^\((.*)\)$|^(.*\d)-$", r"-\1\2", value)
    if grouped := GROUPED.fullmatch(value):
        mark, more_groups, fraction = grouped.groups()
        if more_groups or fraction or decimal_mark(value) != mark:
            value = value.replace(mark, "")
    try:
        return float(value.replace(",", "."))
    except ValueError:
        return None


def content_key(content: bytes) -> int:
    """A stable key below -2**62, where no numeric or base-36 id in use falls."""
    return (xxhash.xxh3_64_intdigest(content) >> 2) - (1 << 63)


def decimal_keys(ids: pa.Array) -> pa.Array:
    """Each id as its own number if it is one, and otherwise as its hash."""
    plain = pc.match_substring_regex(ids, r"^(0|[1-9]\d{0,17})$")
    return _or_hashed(ids, plain, pc.if_else(plain, ids, None).cast(pa.int64()))


def reddit_keys(ids: pa.Array) -> pa.Array:
    """Each id as its base-36 value if it has one, and otherwise as its hash."""
    size = pc.binary_length(ids).fill_null(0).to_numpy()
    fits = (size > 0) & (size <= 11)
    width = int(size.max(initial=1, where=fits))
    padded = pc.ascii_lpad(pc.if_else(fits, ids, ""), width, "0")
    digits = np.frombuffer(padded.buffers()[2], np.uint8, len(ids) * width)
    keys = np.zeros(len(ids), np.int64)
    for digit in BASE36.take(digits).reshape(-1, width).T:
        keys = keys * 36 + digit
        fits &= digit < 36
    return _or_hashed(ids, pa.array(fits), pa.array(keys, mask=~fits))


def _or_hashed(ids: pa.Array, plain: pa.Array, keys: pa.Array) -> pa.Array:
    other = pc.and_not(pc.not_equal(ids, ""), plain).fill_null(False)
    if not other.true_count:
        return keys
    hashes = map(content_key, ids.filter(other).cast(pa.binary()).to_pylist())
    return pc.replace_with_mask(keys, other, pa.array(np.fromiter(hashes, np.int64)))
