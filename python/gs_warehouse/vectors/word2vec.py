"""The word2vec formats: a line with the shape, then a name and a vector per row."""

import re

import numpy as np

from gs_warehouse.errors import UserError
from gs_warehouse.vectors import rows

HEADER = re.compile(rb"(?:\xef\xbb\xbf)?(\d{1,12}) (\d{1,6}) *\r?\n")
_TEXT_ROW = re.compile(rb"[^\x00-\x08\n]+(?:[ \t]+[!-~]+){2}[ \t\r]*(?:\n|\Z)")
_BINARY_NAME = re.compile(rb"\n*([^ ]*) ")
_NUMBER = re.compile(r"[-+]?(?:[\d.]+(?:e[-+]?\d+)?|nan|inf)", re.IGNORECASE)


def encode(names: list[str], vectors: np.ndarray, binary: bool) -> bytes:
    if binary:
        numbers = [vector.tobytes() for vector in vectors.astype("<f4")]
    else:
        numbers = [line.encode() for line in rows.number_lines(vectors, " ")]
    return b"%d %d\n" % vectors.shape + b"".join(
        b"%b %b\n" % (rows.escaped(name, " ").encode(), vector)
        for name, vector in zip(names, numbers, strict=True)
    )


def decode(content: bytes, header: re.Match[bytes]) -> tuple[list[str], np.ndarray]:
    count, dimensions = int(header[1]), int(header[2])
    body = content[header.end() :]
    is_text = not body or _TEXT_ROW.match(body[: 64 * dimensions + 4096])
    names, vectors = (_text if is_text else _binary)(body, dimensions)
    if len(names) != count:
        raise UserError(
            f"its first line promises {count:,} vectors and it holds {len(names):,}, "
            f"so it was cut short or edited. {rows.WHOLE_AGAIN}"
        )
    return [rows.unescaped(name) for name in names], vectors


def _text(body: bytes, dimensions: int) -> tuple[list[str], np.ndarray]:
    if body and not body.endswith((b"\n", b" ")):
        raise UserError(
            "its last line has no end, so it may be cut short. Export it again, or "
            "add a final line break if it is whole."
        )
    names, numbers = [], []
    for line in body.splitlines():
        if not line.strip():
            continue
        # gensim writes spaces in names as they are. A name that then ends in a
        # number cannot be told from a row that is too long, and is refused as one.
        name = line.rsplit(None, dimensions)[0]
        if _NUMBER.fullmatch(name.split()[-1].decode()):
            name = line.split(None, 1)[0]
        names.append(name.decode())
        numbers.append(line.lstrip()[len(name.lstrip()) :].decode())
    return names, rows.matrix(rows.split_numbers(numbers), dimensions)


def _binary(body: bytes, dimensions: int) -> tuple[list[str], np.ndarray]:
    names: list[str] = []
    vectors, position, end = [], 0, len(body.rstrip(b"\n"))
    while position < end:
        name = _BINARY_NAME.match(body, position)
        if not name or (position := name.end() + 4 * dimensions) > len(body):
            raise UserError(
                f"it ends inside vector {len(names) + 1:,}, so it was cut short. "
                f"{rows.WHOLE_AGAIN}"
            )
        names.append(name[1].decode())
        vectors.append(body[name.end() : position])
    numbers = np.frombuffer(b"".join(vectors), "<f4")
    return names, numbers.reshape(len(names), dimensions)
