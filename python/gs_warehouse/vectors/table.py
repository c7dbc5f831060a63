"""Vectors as CSV or TSV: a name and its numbers in each row, under any header."""

import csv
import io
import re

import numpy as np
import pyarrow as pa

from gs_warehouse.errors import UserError
from gs_warehouse.vectors import rows


def delimiter_of(line: str) -> str | None:
    """What separates a line's cells, unless that is spaces."""
    words = line.split()
    if "\t" not in line and len(words) > 2 and all(map(rows.is_number, words[-2:])):
        return "," if words[-2].endswith(",") else None
    plain = re.sub(r'"[^"]*"', "", line)
    return next((mark for mark in "\t;," if mark in plain), None)


def decode(text: str, delimiter: str) -> tuple[list[str], np.ndarray]:
    lines = io.StringIO(text, newline="")
    try:
        reader = csv.reader(
            lines, delimiter=delimiter, skipinitialspace=True, strict=True
        )
        table = [
            [cell.strip() for cell in row] for row in reader if "".join(row).strip()
        ]
    except csv.Error as error:
        raise UserError(f"it has a stray quote ({error}). Mend that row.") from None
    if table and _is_header(table[0][1:]):
        del table[0]
    names = [row[0] for row in table]
    rows.refuse_nameless(names)
    numbers = [
        # One cell holds a list, as in a CSV of the table community_vectors.
        re.findall(r"[^][,\s]+", row[1])
        if len(row) == 2 and row[1].startswith("[")
        else [cell.replace(",", ".") for cell in row[1:]]
        for row in table
    ]
    return names, rows.matrix(pa.array(numbers, pa.list_(pa.string())))


def _is_header(cells: list[str]) -> bool:
    """Whether cells name dimensions. Any other column would pass for one of them."""
    stems = {re.sub(r"\d+$", "", cell) for cell in cells}
    places = [cell.removeprefix(min(stems, default="")) for cell in cells]
    counting = [[str(n + first) for n in range(len(cells))] for first in (0, 1)]
    if [place.lstrip("0") or "0" for place in places] in counting:
        return len(stems) == 1 and "." not in min(stems)
    if [cell.lower() for cell in cells] in (["vector"], ["x", "y"], ["x", "y", "z"]):
        return True
    if any(map(rows.is_number, cells)) or "".join(cells).startswith("["):
        return False
    raise UserError(
        f"its columns after the first are {', '.join(cells[:5])}. Give it the names, "
        "and then only numbered dimensions, such as d1, d2 and so on."
    )
