"""Vectors in and out of files: word2vec, GloVe, CSV, the projector's TSV, Parquet."""

import codecs
import gzip
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from gs_warehouse.errors import UserError
from gs_warehouse.support.files import replacing
from gs_warehouse.vectors import projector, rows, table, word2vec

FORMATS = ("word2vec", "word2vec-binary", "tsv", "parquet")
PARQUET_MAGIC = b"PAR1"
GZIP_MAGIC = b"\x1f\x8b"
HEAD_BYTES = 4096


def read_vectors(path: Path) -> tuple[list[str], np.ndarray]:
    """Names and float32 unit vectors. The content tells the format, not the name."""
    with _explained("read", path):
        names, vectors = _decode(path, _content(path))
        names = [unicodedata.normalize("NFC", name or "") for name in names]
        lengths = _checked_lengths(names, vectors)
    # Scaling a vector that is already of unit length would change its last bits.
    lengths[np.abs(lengths - 1) < 1e-6] = 1
    return names, (vectors / lengths[:, None]).astype(np.float32)


def _decode(path: Path, content: bytes) -> tuple[list[str], np.ndarray]:
    if content.startswith(PARQUET_MAGIC):
        return _from_parquet(content)
    if _is_tsv(content[:HEAD_BYTES]):
        metadata = projector.find_metadata(path)
        return projector.decode(content, _content(metadata).decode(), metadata)
    line = _first_line(content)
    if not re.search("[\0-\x08]", line):
        if delimiter := table.delimiter_of(line):
            return table.decode(content.decode(), delimiter)
        if len(line.split()) > 1:
            return word2vec.decode(content)
    raise UserError(
        "it is not word2vec, GloVe, CSV, the projector's TSV or Parquet. Export it as "
        "one; a gensim model does so with save_word2vec_format."
    )


def vector_files(path: Path) -> list[Path]:
    """The files that `read_vectors(path)` depends on."""
    with _explained("read", path):
        is_tsv = _is_tsv(_content(path, HEAD_BYTES))
        return [path, projector.find_metadata(path)] if is_tsv else [path]


def write_vectors(
    path: Path, names: Sequence[str], vectors: np.ndarray, format: str
) -> list[Path]:
    """Write one of FORMATS, gzipped if `path` ends in .gz; return the files written."""
    names, vectors = list(names), np.ascontiguousarray(vectors, np.float32)
    with _explained("write", path):
        if format not in FORMATS:
            raise UserError(f"{format!r} is no format. Use {', '.join(FORMATS)}.")
        _checked_lengths(names, vectors)
        beside = {}
        if format == "tsv":
            content, metadata = projector.encode(names, vectors)
            beside[projector.metadata_paths(path)[0]] = metadata
        elif format == "parquet":
            content = _to_parquet(names, vectors)
        else:
            content = word2vec.encode(names, vectors, format == "word2vec-binary")
        if path.suffix == ".gz":
            content = gzip.compress(content, 1, mtime=0)
        files = {path: content} | beside
        with ExitStack() as complete:
            for target, data in files.items():
                complete.enter_context(replacing(target)).write_bytes(data)
    return list(files)


@contextmanager
def _explained(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        cause = str(error)
    except UnicodeDecodeError:
        cause = "it is damaged, or the names are not in UTF-8. Save them as UTF-8."
    except (EOFError, zlib.error, gzip.BadGzipFile, pa.ArrowException) as error:
        cause = f"it is damaged or cut short ({error}). {rows.WHOLE_AGAIN}"
    except OSError as error:
        cause = f"{error.strerror or error}. Check the path and the file."
    else:
        return
    raise UserError(f"Cannot {verb} {path}: {cause}")


def _content(path: Path, size: int = -1) -> bytes:
    with path.open("rb") as file:
        is_gzip = file.peek().startswith(GZIP_MAGIC)
        content = (gzip.GzipFile(fileobj=file) if is_gzip else file).read(size)
    return content.removeprefix(codecs.BOM_UTF8)


def _first_line(content: bytes) -> str:
    lines = content[: 1 << 20].lstrip(b"\r\n").splitlines()
    return lines[0].decode(errors="replace") if lines else ""


def _is_tsv(head: bytes) -> bool:
    """Whether this is the projector's TSV, which holds numbers alone."""
    first, tab, _ = _first_line(head).partition("\t")
    return bool(tab) and rows.is_number(first.strip())


def _checked_lengths(names: list[str], vectors: np.ndarray) -> np.ndarray:
    if not names or len(names) != len(vectors) or vectors.shape[1] < 2:
        raise UserError(
            f"there are {len(names):,} names and {len(vectors):,} vectors. Each name "
            "needs one vector, of two numbers or more."
        )
    if not all(names):
        row = [bool(name) for name in names].index(False) + 1
        raise UserError(f"vector {row:,} has no name. Name it, or remove it.")
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise UserError(
            f"{name!r} has {times} vectors. Keep one for each community, and one "
            "platform in a file."
        )
    lengths = np.linalg.norm(vectors.astype(np.float64), axis=1)
    for is_bad, fault in (~np.isfinite(lengths), "not finite"), (lengths == 0, "zero"):
        if is_bad.any():
            raise UserError(
                f"the vector of {names[is_bad.argmax()]!r} is {fault}, so it has no "
                "direction. Remove that community, or train the vectors again."
            )
    return lengths


def _from_parquet(content: bytes) -> tuple[list[str], np.ndarray]:
    stored = parquet.ParquetFile(pa.BufferReader(content)).read()
    columns = dict(
        zip(map(str.lower, stored.column_names), stored.columns, strict=True)
    )
    lists = (pa.ListType, pa.LargeListType, pa.FixedSizeListType)
    if not {"community", "vector"} <= set(columns) or not isinstance(
        columns["vector"].type, lists
    ):
        raise UserError(
            f"its columns are {', '.join(stored.column_names)}. Give it 'community', "
            "and 'vector' as a list of numbers."
        )
    names = columns["community"].cast(pa.string()).to_pylist()
    return names, rows.matrix(columns["vector"].combine_chunks())


def _to_parquet(names: list[str], vectors: np.ndarray) -> bytes:
    column = pa.FixedSizeListArray.from_arrays(vectors.ravel(), vectors.shape[1])
    sink = pa.BufferOutputStream()
    parquet.write_table(pa.table({"community": names, "vector": column}), sink)
    return sink.getvalue().to_pybytes()
