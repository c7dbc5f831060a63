"""Finds a few fields in lines of JSON without building the records.

The scanner takes only what is plain: one well-formed object a line, whose wanted
values are ASCII text without escapes, simple numbers or null. It declines any other
line, which a full parser then reads. It does not look inside the values it skips.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types, uint64
from numba.extending import intrinsic

from gs_warehouse.jit import kernel

PADDING = 32  # readable bytes that must follow the last newline
MAX_DEPTH = 60
QUOTE, BACKSLASH, NEWLINE, COLON, COMMA, POINT, MINUS, ZERO, NINE = b'"\\\n:,.-09'
OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY = b"{}[]"
NULL = np.frombuffer(b"null", np.uint8)
SPACE = np.isin(np.arange(256), list(b" \t\r"))
BARE = np.isin(np.arange(256), list(b"0123456789+-.eEtrufalsn"))


def plan(paths: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The tables that `scan` takes. A path's parent must be among the paths.

    For a path that ends in ?, only whether it is null matters.
    """
    slots = np.full((len(paths) + 1, 32, 256), -1, np.int8)
    keys = np.zeros((len(paths), 32), np.uint8)
    for field, path in enumerate(paths):
        parent, _, key = path.rstrip("?").rpartition(".")
        slot = paths.index(parent) + 1 if parent else 0, len(key), ord(key[0])
        assert slots[slot] < 0, f"{path} has the length and initial of a sibling"
        slots[slot] = field
        keys[field, : len(key)] = list(key.encode())
    return slots, keys, np.array([path.endswith("?") for path in paths])


@intrinsic
def _until_special(context: Any, data: Any, at: Any) -> Any:
    """How many of the next 32 bytes come before a quote, backslash or newline."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        vector = ir.VectorType(ir.IntType(8), PADDING)
        address = builder.gep(array.data, [arguments[1]])
        chunk = builder.load(builder.bitcast(address, vector.as_pointer()), align=1)
        quote, backslash, newline = (
            builder.icmp_unsigned("==", chunk, vector([byte] * PADDING))
            for byte in (QUOTE, BACKSLASH, NEWLINE)
        )
        found = builder.or_(quote, builder.or_(backslash, newline))
        mask = builder.bitcast(found, ir.IntType(PADDING))
        return builder.zext(builder.cttz(mask, ir.IntType(1)(0)), ir.IntType(64))

    return types.int64(data, types.int64), emit


@kernel(inline="always")
def _string_end(data: np.ndarray, at: int) -> int:
    """The place of the closing quote, or of the newline if there is none."""
    while True:
        step: int = _until_special(data, at)  # type: ignore[call-arg]
        at += step
        if step < PADDING:
            if data[uint64(at)] != BACKSLASH:
                return at
            at += 1 if data[uint64(at + 1)] == NEWLINE else 2


@kernel(inline="always")
def _after_spaces(data: np.ndarray, at: int) -> int:
    while SPACE[data[uint64(at)]]:
        at += 1
    return at


@kernel(_nrt=False)
def _take(data: np.ndarray, start: int, end: int, span: np.ndarray) -> bool:
    """Put a value's text in `span`; false if the value is not plain."""
    plain = True
    if data[start] == QUOTE:
        start, end = start + 1, end - 1
        for at in range(start, end):
            plain &= (data[uint64(at)] < 128) & (data[uint64(at)] != BACKSLASH)
    else:
        if end - start > 2 and data[end - 2] == POINT and data[end - 1] == ZERO:
            end -= 2
        for at in range(start + (data[start] == MINUS), end):
            plain &= (data[uint64(at)] >= ZERO) & (data[uint64(at)] <= NINE)
    span[0], span[1] = start, end
    return plain


@kernel(inline="always")
def _equals(data: np.ndarray, start: int, end: int, word: np.ndarray) -> bool:
    same = True
    for i in range(end - start):
        same &= data[uint64(start + i)] == word[uint64(i)]
    return same


@kernel(_nrt=False)
def _record(data: np.ndarray, at: int, tables: Any, spans: np.ndarray) -> int:
    """Scan the line at `at`; return the place of its newline, or -1 to decline."""
    slots, keys, presence = tables
    depth = objects = 0  # a bit of `objects` a level, set if that level is an object
    parent = 0  # the wanted object being scanned at depth 2, counted from 1
    if data[uint64(at)] != OPEN_OBJECT:
        return -1
    while True:
        field = -1
        if objects & 1:
            end = _string_end(data, at + 1) if data[uint64(at)] == QUOTE else -1
            if end < 0 or data[uint64(end)] != QUOTE:
                return -1
            if (depth == 1 or (depth == 2 and parent)) and end - at <= 32:
                row = parent if depth == 2 else 0
                field = slots[uint64(row), uint64(end - at - 1), data[uint64(at + 1)]]
                if field >= 0 and not _equals(data, at + 1, end, keys[field]):
                    field = -1
            at = _after_spaces(data, end + 1)
            if data[uint64(at)] != COLON:
                return -1
            at = _after_spaces(data, at + 1)
        start, first = at, data[uint64(at)]
        if first in (OPEN_OBJECT, OPEN_ARRAY):
            depth, objects = depth + 1, 2 * objects + (first == OPEN_OBJECT)
            parent = field + 1 if depth == 2 else parent
            at = _after_spaces(data, at + 1)
            if depth > MAX_DEPTH:
                return -1
            if data[uint64(at)] != first + 2:  # the closing bracket
                continue
        else:
            if first == QUOTE:
                at = _string_end(data, at + 1) + 1
            else:
                while BARE[data[uint64(at)]]:
                    at += 1
            if at == start or data[uint64(at - 1)] == NEWLINE:
                return -1
            if field >= 0 and not (at - start == 4 and _equals(data, start, at, NULL)):
                if presence[field]:
                    spans[field, 0] = spans[field, 1] = start
                elif not _take(data, start, at, spans[field]):
                    return -1
            at = _after_spaces(data, at)
        while data[uint64(at)] != COMMA:
            if data[uint64(at)] != (CLOSE_OBJECT if objects & 1 else CLOSE_ARRAY):
                return -1
            depth, objects = depth - 1, objects >> 1
            at = _after_spaces(data, at + 1)
            if depth == 0:
                return at if data[uint64(at)] == NEWLINE else -1
        at = _after_spaces(data, at + 1)


@kernel(_nrt=False)
def scan(
    data: np.ndarray, at: int, end: int, tables: Any, spans: np.ndarray, ok: np.ndarray
) -> tuple[int, int]:
    """Scan lines until `end` or `spans` is full; return their number and their end.

    spans[line, field] is the start and end of a value, with a start of -1 for null.
    After the fields comes the span of the line itself. `ok` is false if declined.
    """
    line = 0
    while at < end and line < len(spans):
        for field in range(spans.shape[1]):
            spans[line, field, 0] = spans[line, field, 1] = -1
        stop = _record(data, at, tables, spans[line])
        ok[line] = stop >= 0
        stop = max(stop, at)
        while data[uint64(stop)] != NEWLINE:
            stop += 1
        last = stop
        while last > at and SPACE[data[uint64(last - 1)]]:
            last -= 1
        spans[line, -1, 0], spans[line, -1, 1] = at, last
        line, at = line + 1, stop + 1
    return line, at


@kernel()
def gather(data: np.ndarray, spans: np.ndarray, field: int) -> tuple[np.ndarray, ...]:
    """A field's values as Arrow's three buffers: validity, offsets and bytes."""
    valid = np.zeros(len(spans) // 8 + 1, np.uint8)
    offsets = np.zeros(len(spans) + 1, np.int32)
    for row in range(len(spans)):
        valid[row >> 3] |= (spans[row, field, 0] >= 0) << (row & 7)
        offsets[row + 1] = offsets[row] + spans[row, field, 1] - spans[row, field, 0]
    text = np.empty(offsets[-1] + 1, np.uint8)
    for row in range(len(spans)):
        start, target = spans[row, field, 0], offsets[row]
        for i in range(offsets[row + 1] - target):
            text[uint64(target + i)] = data[uint64(start + i)]
    return valid, offsets, text
