"""Running a user's query on the warehouse."""

import io
import sys
from contextlib import redirect_stdout
from pathlib import Path

import duckdb

from gs_warehouse.errors import UserError
from gs_warehouse.support.files import checked_output, replacing
from gs_warehouse.warehouse.spreadsheet import write_csv
from gs_warehouse.warehouse.status import warn_if_unfinished
from gs_warehouse.workspace import Workspace

# A read-only connection still lets these write files.
WRITES_FILES = (duckdb.StatementType.COPY, duckdb.StatementType.EXPORT)
PIPE_WIDTH = 10_000
ASCII_LINES = str.maketrans("│─┌┬┐├┼┤└┴┘", "|-+++++++++")


def run_query(workspace: Workspace, query: str, output: Path | None, rows: int) -> None:
    """Print at most `rows` of the last statement's result, or write all of it."""
    if rows < 1:
        raise UserError("--rows must be 1 or more.")
    if output:
        output = checked_output(workspace, output)
        if output.suffix.lower() not in WRITERS:
            raise UserError(f"End the name {output.name} in .csv or .parquet.")
    with workspace.connect() as connection:
        warn_if_unfinished(connection)
        try:
            result = _result(connection, query)
            if output:
                WRITERS[output.suffix.lower()](result, output)
                print(f"Wrote {output}")
            else:
                width = None if sys.stdout.isatty() else PIPE_WIDTH
                with redirect_stdout(io.StringIO()) as drawn:
                    result.show(max_rows=rows, max_width=width)
                print(_plain_enough(drawn.getvalue()), end="")
        except duckdb.Error as error:
            raise UserError(str(error).removeprefix("Invalid Input Error: ")) from None


def _plain_enough(drawing: str) -> str:
    """A table with lines that the output's encoding has."""
    try:
        "┼".encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return drawing.translate(ASCII_LINES)
    return drawing


def _result(
    connection: duckdb.DuckDBPyConnection, query: str
) -> duckdb.DuckDBPyRelation:
    statements = connection.extract_statements(query)
    if any(statement.type in WRITES_FILES for statement in statements):
        raise UserError("To write a file, give the select alone and add --output FILE.")
    result = connection.sql(query) if statements else None
    if result is None:
        raise UserError("The query has no result. End it with a select.")
    return result


def _write_parquet(relation: duckdb.DuckDBPyRelation, path: Path) -> None:
    with replacing(path) as draft:
        relation.write_parquet(str(draft), compression="zstd", use_tmp_file=False)


WRITERS = {".csv": write_csv, ".parquet": _write_parquet}
