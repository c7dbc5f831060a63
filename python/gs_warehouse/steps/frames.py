"""Reading a Python model's refs and storing tables, whatever the engine."""

from collections.abc import Iterator, Sequence
from functools import singledispatch
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression
from numpy.typing import NDArray

from gs_warehouse.vectors.functions import to_matrix

STREAM_ROWS = 1_000_000


@singledispatch
def stream(
    frame: Any, columns: Sequence[str], equal: tuple[str, str], order: str
) -> Iterator[pa.RecordBatch]:
    """A DuckDB relation's rows that have this column and value, sorted, in batches."""
    is_wanted = ColumnExpression(equal[0]) == ConstantExpression(equal[1])
    query = frame.filter(is_wanted).order(order).select(*columns)
    yield from query.to_arrow_reader(STREAM_ROWS)


@singledispatch
def collect(frame: Any, where: str = "true") -> pa.Table:
    """Rows of a small DuckDB relation, in no order."""
    return frame.filter(where).to_arrow_table()


@singledispatch
def store(session: Any, name: str, table: pa.Table) -> None:
    """Replace a table, given a DuckDB connection."""
    session.register("stored", table)
    session.execute(f"create or replace table {name} as from stored")
    session.unregister("stored")


def whole_vectors(frame: Any) -> Iterator[tuple[pa.Table, NDArray[np.float32]]]:
    """Each platform's rows of int_whole_vectors, by position, and its matrix."""
    table = collect(frame).sort_by("position")
    for platform in sorted(table["platform"].unique().to_pylist()):
        rows = table.filter(pa.compute.field("platform") == platform)
        yield rows, to_matrix(rows["vector"])


def assemble(schema: pa.Schema, parts: Sequence[dict[str, Any]]) -> pa.Table:
    """One table from dicts of columns, in which a single value is repeated."""
    tables = [schema.empty_table()]
    for part in parts:
        rows = max(len(value) for value in part.values() if not np.isscalar(value))
        columns = {
            name: pa.repeat(value, rows) if np.isscalar(value) else value
            for name, value in part.items()
        }
        tables.append(pa.table(columns).select(schema.names).cast(schema))
    return pa.concat_tables(tables)
