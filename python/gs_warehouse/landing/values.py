"""Columns of loosely typed values as text, numbers and integer keys."""

import math
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import xxhash

MISSING = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None"]
MISSING += ["\\N", "-"]
UNCONVERTIBLE = (pa.ArrowException, UnicodeError, OverflowError)
SCALARS = (pa.int64(), pa.float64(), pa.string(), pa.null())
BASE36 = np.full(256, 255, np.uint8)
BASE36[list(b"0123456789abcdefghijklmnopqrstuvwxyz")] = range(36)
PLAIN_NUMBER = r"^-?\d+(\.(\d\d?|\d{4,}))?$"
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*(?!\1)([.,]\d+)?")


def text(values: list[Any]) -> pa.Array:
    """JSON values as text. Objects, lists and broken Unicode become null."""
    with suppress(*UNCONVERTIBLE):
        return pa.array(values, pa.string())
    with suppress(*UNCONVERTIBLE):
        if pa.types.is_integer((inferred := pa.array(values)).type):
            return inferred.cast(pa.string())
    return pa.array(map(as_text, values), pa.string())


def trim(names: pa.Array) -> pa.Array:
    """Names without padding."""
    return pc.ascii_trim(names, " \t\r\n\0")


def as_text(value: Any) -> str | None:
    """One JSON value as `text` gives it."""
    if isinstance(value, str):
        return value if value.encode(errors="replace").decode() == value else None
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, int | float):
        return str(value).lower().removesuffix(".0")
    return None


def numbers_or_text(values: list[Any]) -> pa.Array:
    """JSON values as numbers if they all are, and otherwise as text."""
    with suppress(*UNCONVERTIBLE):
        if (inferred := pa.array(values)).type in SCALARS:
            return inferred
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
    elif _are_plain(values):
        result = values.cast(pa.float64())
    else:
        result = map_distinct(values, lambda v: _number(v, decimal_mark), pa.float64())
    return pc.if_else(pc.is_finite(result), result, None)


def _are_plain(values: pa.Array) -> bool:
    """Whether all the text is numbers that no locale reads another way."""
    others = values.filter(pc.invert(pc.ascii_is_decimal(values)))
    return not pc.match_substring_regex(others, PLAIN_NUMBER).false_count


def _number(value: str, decimal_mark: Callable[[str], str]) -> float | None:
    value = unicodedata.normalize("NFKC", value)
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


def content_key(content: bytes | memoryview) -> int:
    """A stable key below -2**62, where no numeric or base-36 id in use falls."""
    return (xxhash.xxh3_64_intdigest(content) >> 2) - (1 << 63)


def whole_numbers(ids: pa.Array) -> pa.Array:
    """Ids as numbers from 1 up; null for any that is written another way."""
    plain = pc.and_not(pc.ascii_is_decimal(ids), pc.starts_with(ids, "0"))
    plain = pc.and_(plain, pc.less(pc.binary_length(ids), pa.scalar(19, pa.int32())))
    return (pc.if_else(plain, ids, None) if plain.false_count else ids).cast(pa.int64())


def decimal_keys(ids: pa.Array) -> pa.Array:
    """Each id as its own number if it is one, and otherwise as its hash."""
    return _or_hashed(ids, whole_numbers(ids))


def post_keys(ids: pa.Array) -> pa.Array:
    """Keys of Reddit ids with or without their prefix; negative for a submission."""
    if not pc.starts_with(ids, "t").true_count:
        return reddit_keys(ids)
    keys = reddit_keys(pc.replace_substring_regex(ids, "^t[13]_", ""))
    return pc.if_else(pc.starts_with(ids, "t3_"), pc.negate(keys), keys)


def reddit_keys(ids: pa.Array) -> pa.Array:
    """Each id as its base-36 value if it has one, and otherwise as its hash."""
    if ids.buffers()[2] is None or ids.buffers()[2].size == 0:
        return pa.nulls(len(ids), pa.int64())
    offsets = np.frombuffer(ids.buffers()[1], np.int32, len(ids) + 1, 4 * ids.offset)
    ends, size = offsets[1:].astype(np.intp), np.diff(offsets)
    digits = BASE36.take(np.frombuffer(ids.buffers()[2], np.uint8))
    fits = np.asarray(ids.is_valid()) & (size > 0) & (size <= 11)
    keys = np.zeros(len(ids), np.int64)
    for place in range(size.max(initial=0, where=fits), 0, -1):
        digit = digits.take(ends - place, mode="clip") * (size >= place)
        keys = keys * 36 + digit
        fits &= digit < 36
    return _or_hashed(ids, pa.array(keys, mask=~fits))


def _or_hashed(ids: pa.Array, keys: pa.Array) -> pa.Array:
    if keys.null_count == ids.null_count:
        return keys
    other = pc.and_(pc.not_equal(ids, ""), keys.is_null()).fill_null(False)
    hashes = map(content_key, ids.filter(other).cast(pa.binary()).to_pylist())
    return pc.replace_with_mask(keys, other, pa.array(np.fromiter(hashes, np.int64)))
