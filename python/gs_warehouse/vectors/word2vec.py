"""word2vec and GloVe files, through gensim, with the checks that gensim leaves out."""

import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from gs_warehouse.errors import UserError
from gs_warehouse.vectors import rows

HEADER = re.compile(rb"(\d{1,12}) (\d{1,6}) *(?:\r?\n|\r)")
TEXT_ROW = re.compile(rb"[^\x00-\x08\n]+(?:[ \t]+[!-~]+){2}[ \t]*(?:[\r\n]|\Z)")
WORD_AND_SPACE = re.compile(rb"[^\x00-\x20]* ")
SPACE_IN_NAME = (
    "The binary format cannot hold a space in a name: write spaces as %20, or save the "
    "vectors as text."
)


def encode(names: list[str], vectors: np.ndarray, binary: bool) -> bytes:
    from gensim.models import KeyedVectors

    model = KeyedVectors(vectors.shape[1])
    model.add_vectors([rows.escaped(name, " ") for name in names], vectors)
    model.expandos["count"] = np.arange(len(names), 0, -1)  # the order to write them in
    with TemporaryDirectory() as folder:
        path = Path(folder, "vectors")
        model.save_word2vec_format(str(path), binary=binary)
        return path.read_bytes()


def decode(content: bytes) -> tuple[list[str], np.ndarray]:
    """Names and vectors of word2vec, or of GloVe, which has no line for the shape."""
    if header := HEADER.match(content):
        count, dimensions = int(header[1]), int(header[2])
        body = content[header.end() :]
        if body and not TEXT_ROW.match(body[: 64 * dimensions + 4096]):
            names, vectors = _binary(body, count, dimensions)
        else:
            names, vectors = _text(body, count, dimensions)
    else:
        names, vectors = _text(content, None, None)
    return [rows.unescaped(name) for name in names], vectors


def _load(
    body: bytes, count: int, size: int, binary: bool
) -> tuple[list[str], np.ndarray]:
    from gensim.models import KeyedVectors

    with TemporaryDirectory() as folder:
        path = Path(folder, "vectors")
        path.write_bytes(b"%d %d\n%b" % (count, size, body))
        model = KeyedVectors.load_word2vec_format(str(path), binary=binary)
    if len(model.key_to_index) < count:  # gensim keeps the first and goes on
        raise UserError("a name has two vectors. Keep one for each community.")
    return model.index_to_key, model.vectors


def _text(
    body: bytes, count: int | None, size: int | None
) -> tuple[list[str], np.ndarray]:
    if count and body and not body.endswith((b"\n", b"\r", b" ")):
        raise UserError(
            "its last line has no end, so it may be cut short. Export it again, or "
            "add a final line break if it is whole."
        )
    table = [line for line in body.splitlines() if line.strip()]
    if count not in (None, len(table)) or not table:
        raise _miscounted(count or 0, f"{len(table):,}")
    size = size or Counter(len(line.split()) for line in table).most_common(1)[0][0] - 1
    names, lines = [], []
    for number, line in enumerate(table, 1):
        # gensim writes spaces in names as they are, and then cannot read them. A name
        # that ends in a number cannot be told from a long row, and is refused as one.
        name, *numbers = line.rsplit(None, size)
        more = name.split()[1:]
        if len(numbers) < size or (more and rows.is_number(more[-1].decode())):
            raise rows.ragged(number, len(line.split()) - 1, size)
        names.append(name.decode())
        lines.append(b" ".join([b"%d" % number, *numbers]))
    rows.refuse_nameless(names)
    try:
        return names, _load(b"\n".join(lines), len(lines), size, binary=False)[1]
    except ValueError as error:
        raise rows.not_a_number(error) from None


def _binary(body: bytes, count: int, size: int) -> tuple[list[str], np.ndarray]:
    if not count or len(body) < count * (4 * size + 1):
        raise _miscounted(count, "another number")
    try:
        names, vectors = _load(body, count, size, binary=True)
    except EOFError:
        raise _miscounted(count, "fewer") from None
    except UnicodeDecodeError:
        raise UserError(
            f"a name is not UTF-8, or holds a space. {SPACE_IN_NAME}"
        ) from None
    # After a space in a name, the rest of the name is read as numbers, which come out
    # absurd, and the end of the vector is read as the start of the next name.
    sizes = np.abs(vectors)
    is_absurd = (~(sizes < 1e9) | ((sizes > 0) & (sizes < 1e-18))).any(axis=1)
    is_absurd[:-1] |= np.array([not name.isprintable() for name in names[1:]], bool)
    for row in np.flatnonzero(is_absurd):
        if WORD_AND_SPACE.match(vectors[row].tobytes()):
            raise UserError(
                f"the name that starts {names[row]!r} goes on. {SPACE_IN_NAME}"
            )
    used = sum(len(name.encode()) + 1 + 4 * size for name in names)
    last = vectors[-1].tobytes()
    if len(body) - used > count or not body.endswith((last, last + b"\n")):
        raise UserError(
            f"it has more than the {count:,} vectors that its first line promises, or "
            f"a name holds a space. {SPACE_IN_NAME}"
        )
    return names, vectors


def _miscounted(promised: int, held: str) -> UserError:
    return UserError(
        f"its first line promises {promised:,} vectors and it holds {held}, so it was "
        f"cut short or edited. {rows.WHOLE_AGAIN}"
    )
