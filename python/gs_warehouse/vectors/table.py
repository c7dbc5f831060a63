"""Vectors as CSV or TSV: a name and its numbers in each row, under any header."""

import csv
import io
import re
from collections import defaultdict

import numpy as np
import pyarrow as pa

from gs_warehouse.errors import UserError
from gs_warehouse.vectors import rows
from gs_warehouse.vectors.projector import name_column


def delimiter_of(line: str) -> str | None:
    """What separates a line's cells, unless that is spaces."""
    words = line.split()
    if "\t" not in line and len(words) > 2 and all(map(rows.is_number, words[-2:])):
        return "," if words[-2].endswith(",") else None
    plain = re.sub(r'"[^"]*"', "", line)
    return next((mark for mark in "\t;," if mark in plain), None)


def decode(text: str, delimiter: str) -> tuple[list[str], np.ndarray]:
    lines = io.StringIO(re.sub(r"\Asep=.", "", text), newline="")
    try:
        reader = csv.reader(
            lines, delimiter=delimiter, skipinitialspace=True, strict=True
        )
        table = [
            [cell.strip(" \t\0") for cell in row]
            for row in reader
            if "".join(row).strip()
        ]
    except csv.Error as error:
        raise UserError(f"it has a stray quote ({error}). Mend that row.") from None
    if table and (places := _places(table[0])):
        width = max(places) + 1
        table = [[(row + [""] * width)[place] for place in places] for row in table[1:]]
    names = [row[0] for row in table]
    rows.refuse_nameless(names)
    numbers = [
        # One cell holds a list, as in a CSV of the table community_vectors.
        re.findall(r"[^][,\s]+", row[1])
        if len(row) == 2 and row[1].startswith("[")
        else [cell.replace(",", ".") for cell in row[1:] if cell]
        for row in table
    ]
    return names, rows.matrix(pa.array(numbers, pa.list_(pa.string())))


def _places(first_row: list[str]) -> list[int] | None:
    """Where a header has the names and then the dimensions; None if it is no header."""
    cells = [cell.lower() for cell in first_row]
    stems: dict[str, list[int]] = defaultdict(list)
    for place, cell in enumerate(cells):
        if numbered := re.fullmatch(r"([^\d.+-]\D*|)\d+", cell):
            stems[numbered[1]].append(place)
    plain = [int(cells[place]) for place in stems[""]]
    if plain not in ([*range(len(plain))], [*range(1, len(plain) + 1)]):
        del stems[""]  # whole numbers, which do not count the columns
    dimensions = max(stems.values(), key=len, default=[])
    dimensions.sort(key=lambda place: (len(cells[place]), cells[place]))
    if len(dimensions) < 2 or any(map(rows.is_number, _others(cells, dimensions))):
        if any(map(rows.is_number, cells[1:])) or "".join(cells[1:]).startswith("["):
            return None
        dimensions = [i for i, c in enumerate(cells) if c in ("vector", "x", "y", "z")]
    if not dimensions:
        raise UserError(
            f"its first row is {', '.join(first_row[:5])}. Begin it with a vector, or "
            "with a header such as community, d1, d2 and so on."
        )
    name = name_column(cells) or 0
    if name in dimensions:
        raise UserError("no column has the names. Add one, headed 'community'.")
    return [name, *dimensions]


def _others(cells: list[str], places: list[int]) -> list[str]:
    return [cell for place, cell in enumerate(cells) if place not in places]
