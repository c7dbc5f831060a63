"""The scores that go with exported vectors, to which percentiles can be pinned."""

import hashlib
import json
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from gs_warehouse.errors import UserError
from gs_warehouse.support.files import replacing

SCORES = pa.schema({"gs_score": pa.float64(), "users": pa.int64()})
MARK = b"vectors_checksum"


def checksum(names: Sequence[str], vectors: np.ndarray) -> str:
    """SHA-256 of names and their vectors, whatever their order and file format."""
    names = [unicodedata.normalize("NFC", name) for name in names]
    order = sorted(range(len(names)), key=names.__getitem__)
    content = hashlib.sha256(json.dumps(sorted(names)).encode())
    content.update(vectors[order].astype("<f4").tobytes())
    return content.hexdigest()


def reference_path(vectors: Path) -> Path:
    return vectors.with_name(f"{vectors.name}.reference.parquet")


def write_reference(path: Path, scores: pa.Table, vectors_checksum: str) -> None:
    marked = scores.cast(SCORES).replace_schema_metadata({MARK: vectors_checksum})
    with replacing(path) as draft:
        parquet.write_table(marked, draft)


def read_reference(path: Path, vectors_checksum: str) -> pa.Table:
    """The users at each score, who must have been scored on these vectors."""
    remedy = (
        "`gs-warehouse export` writes it beside the vectors; keep the two together."
    )
    if not path.is_file():
        raise UserError(f"The var `pin_percentiles` needs {path}. {remedy}")
    try:
        stored = parquet.ParquetFile(path).read()
        scores = stored.select(SCORES.names).cast(SCORES)
    except (pa.ArrowException, OSError, KeyError) as error:
        raise UserError(f"{path} is damaged ({error}). {remedy}") from None
    mark = (stored.schema.metadata or {}).get(MARK, b"").decode()
    if mark != vectors_checksum:
        raise UserError(f"{path} was not made from these vectors. {remedy}")
    if not len(scores):
        raise UserError(f"{path} has no scores: the exported build scored no user.")
    return scores
