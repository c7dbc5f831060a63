"""The embedding projector's format: a TSV of numbers, and a TSV that names its rows."""

import csv
import io
import re
from pathlib import Path

import numpy as np

from gs_warehouse.errors import UserError
from gs_warehouse.vectors import rows

NAME_COLUMNS = ("community", "subreddit", "repository", "repo", "name", "label", "word")


def metadata_paths(path: Path) -> list[Path]:
    """Where the names of a TSV may be, best first. An export uses the first."""
    stem = Path(path.name.removesuffix(".gz")).stem
    words = ("metadata", "meta")
    stems = [f"{stem}{joint}metadata" for joint in "-_."]
    stems += [re.sub("vectors?|vecs|tensors?", word, stem) for word in words]
    return [
        path.with_name(other + suffix)
        for other in dict.fromkeys([*stems, *words])
        for suffix in (".tsv", ".tsv.gz")
        if other != stem
    ]


def find_metadata(path: Path) -> Path:
    candidates = metadata_paths(path)
    for candidate in candidates:
        if candidate.is_file():
            return candidate
    raise UserError(
        "no metadata file beside it names its rows. Put the names, one a line, in "
        f"{candidates[0].name}."
    )


def encode(names: list[str], vectors: np.ndarray) -> tuple[bytes, bytes]:
    """The vectors' file and the metadata file."""
    labels = [rows.escaped(name, "\t") for name in names]
    if name_column(labels[:1]) is not None:
        # The projector allows a header only over several columns.
        labels = ["community\trow", *(f"{x}\t{n}" for n, x in enumerate(labels, 1))]
    numbers = rows.number_lines(vectors, "\t")
    return "\n".join([*numbers, ""]).encode(), "\n".join([*labels, ""]).encode()


def decode(content: bytes, metadata: str, source: Path) -> tuple[list[str], np.ndarray]:
    lines = [line for line in content.decode().splitlines() if line.strip()]
    vectors = rows.matrix(rows.split_numbers(lines))
    table = _table(metadata)
    column = name_column(table[0]) if table else None
    names = [
        rows.unescaped("".join(row[column or 0 :][:1]))
        for row in table[column is not None :]
    ]
    if len(names) != len(vectors):
        raise UserError(
            f"it holds {len(vectors):,} vectors, but {source.name} has {len(names):,} "
            "names. Check that both are whole and from the same export. If the "
            "metadata has a header, call its column of names 'community'."
        )
    return names, vectors


def name_column(first_row: list[str]) -> int | None:
    """The column of names, if this row is a header.

    Counting rows would not do: with one vector lost, every name would shift.
    """
    cells = [cell.strip().lower() for cell in first_row]
    return next((cells.index(name) for name in NAME_COLUMNS if name in cells), None)


def _table(text: str) -> list[list[str]]:
    """Rows quoted as pandas and spreadsheets do, or else taken as they stand."""
    try:
        table = list(csv.reader(io.StringIO(text, None), "excel-tab", strict=True))
    except csv.Error:
        table = [line.rstrip("\n").split("\t") for line in io.StringIO(text, None)]
    return [row for row in table if any(row)]
