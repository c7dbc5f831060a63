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

from gs_warehouse.errors import UserError

MISSING = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NaT", "NULL", "null", "None"]
MISSING += ["\\N", "-"]
UNCONVERTIBLE = (pa.ArrowException, UnicodeError, OverflowError)
SCALARS = (pa.int64(), pa.float64(), pa.string(), pa.null())
BASE36 = np.full(256, 255, np.uint8)
BASE36[list(b"0123456789abcdefghijklmnopqrstuvwxyz")] = range(36)
EXACT = 2**53  # floats below this hold every whole number
FLOAT_ID = r"^-?((0|[1-9]\d*)\.0+|\d([.,]\d+)?[eE]\+\d+)$"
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
        written = str(value).lower()
        return written.removesuffix(".0") if abs(value) < EXACT else written
    return None


def numbers_or_text(values: list[Any]) -> pa.Array:
    """JSON values as numbers if they all are, and otherwise as text."""
    with suppress(*UNCONVERTIBLE):
        if (inferred := pa.array(values)).type in SCALARS:
            return inferred
    return text(values)


def as_strings(cell: pa.Array) -> pa.Array:
    """A column of any plain type as trimmed text."""
    if cell.type == pa.float32():  # which holds whole numbers only up to 2**24
        return text([v if abs(v or 0) < 2**24 else f"{v:E}" for v in cell.to_pylist()])
    if pa.types.is_floating(cell.type):
        return text(cell.to_pylist())
    if isinstance(cell.type, pa.BaseExtensionType) or cell.type == pa.binary(16):
        return pa.array([v and str(v) for v in cell.to_pylist()], pa.string())
    return pc.utf8_trim_whitespace(cell.cast(pa.string()))


def as_numbers(cell: pa.Array) -> pa.Array:
    """Numbers and times in their own types; all else as text."""
    if pa.types.is_floating(cell.type):
        return pc.if_else(pc.is_nan(cell), None, cell)
    if pa.types.is_decimal(cell.type):
        return cell.cast(pa.float64())
    if pa.types.is_integer(cell.type) or pa.types.is_temporal(cell.type):
        return cell
    return as_strings(cell)


def names(cell: pa.Array, header: str) -> pa.Array:
    """Names and ids in one spelling, whichever program wrote them; null if empty."""
    if pc.ascii_is_alnum(cell).false_count == 0:
        return cell
    cell = empty_to_null(trim(cell))
    numeric = cell.filter(pc.less(cell, ":"))  # as the digits sort before it
    if pc.match_substring_regex(numeric.unique(), FLOAT_ID).true_count:
        cell = map_distinct(cell, lambda name: _whole(name, header), pa.string())
    return composed(cell)


def composed(cell: pa.Array) -> pa.Array:
    """Text with each accent in one form, as macOS and Windows differ."""
    if pc.string_is_ascii(cell).false_count == 0:
        return cell
    return map_distinct(cell, lambda v: unicodedata.normalize("NFC", v), pa.string())


def _whole(name: str, header: str) -> str:
    """An id that was written as a float: 101.0 by pandas, or 1e+05 by R."""
    if not re.fullmatch(FLOAT_ID, name, re.ASCII):
        return name
    number = float(name.replace(",", "."))
    if abs(number) < EXACT and "+" not in name:
        return name.partition(".")[0]
    # R uses an exponent only where that is shorter and exact. Spreadsheets write E.
    if "e" in name and abs(number) < 1e11 and len(name) < len(f"{number:.0f}"):
        return f"{number:.0f}"
    raise UserError(
        f"has {name} under {header!r}: an id that was rounded as a number, so that "
        "different ids may now be equal. Export it again with that column as text."
    )


def blank_to_null(values: pa.Array, spellings: list[str] = MISSING) -> pa.Array:
    """Text with the usual spellings of a missing value made null."""
    missing = pc.is_in(values, pa.array(spellings))
    return pc.if_else(missing, None, values) if missing.true_count else values


def empty_to_null(values: pa.Array) -> pa.Array:
    """As `blank_to_null`, for text in which NA and None are names."""
    return blank_to_null(values, ["", "\\N"])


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


def usual_mark(value: str, delimiter: str | None, is_count: bool = False) -> str:
    """The decimal mark of a value that reads differently with each, if it is clear."""
    if "," in value and delimiter == "," and is_count:
        return "."
    if "." in value and delimiter != ";" and not is_count:
        return "."
    raise UserError(
        f"has the number {value}, whose mark could be for decimals or thousands. "
        'Set the var decimal_mark to "." or ",".'
    )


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
