"""A workspace's own side files: those in extras/, and its vectors."""

from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.config.build import Build
from gs_warehouse.config.settings import suggestion
from gs_warehouse.errors import UserError
from gs_warehouse.landing import reddit, values
from gs_warehouse.landing.options import ReadOptions
from gs_warehouse.landing.side import read_side_table
from gs_warehouse.landing.times import Times
from gs_warehouse.steps import frames
from gs_warehouse.vectors.functions import to_lists

COLUMNS = {
    "analogies": ["family", "a", "b"],
    "dimensions": ["dimension", "a", "b"],
    "events": ["study", "user", "time"],
    "labels": ["community", "label"],
    "outcomes": ["user"],
    "segments": ["user"],
}
# The columns that a file may not repeat, besides the platform.
KEYS = {
    "dimensions": ["dimension"],
    "events": ["study", "user"],
    "labels": ["community"],
    "outcomes": ["user"],
    "segments": ["user"],
}
NAMES = {"user": reddit.users} | dict.fromkeys(
    ["community", "a", "b"], reddit.subreddits
)
# The tables that differ from their files.
SHAPES = {
    "events": {"study": pa.string(), "user_name": pa.string(), "epoch": pa.int64()},
    "outcomes": {"user_name": pa.string(), "name": pa.string(), "value": pa.float64()},
    "segments": dict.fromkeys(["user_name", "name", "value"], pa.string()),
}
TABLE_ENDINGS = (
    "",
    "csv",
    "tsv",
    "txt",
    "gz",
    "xlsx",
    "xls",
    "json",
    "jsonl",
    "parquet",
)
CASELESS_PLATFORMS = ["reddit", "github"]
TRUTH = {"true": "1", "yes": "1", "false": "0", "no": "0"}
VECTORS = pa.schema(
    {"platform": pa.string(), "name": pa.string(), "vector": pa.list_(pa.float32())}
)


def check(build: Build) -> None:
    """Find mistakes now, rather than after hours of landing."""
    folder = build.workspace.extras
    given = {path.resolve() for path in build.vector_paths.values()}
    for path in sorted(folder.glob("[!.~]*")):
        stem, _, ending = path.name.lower().partition(".")
        if stem in COLUMNS and path.name == f"{stem}.csv":
            read(build, stem)
        elif stem in COLUMNS and ending.split(".")[-1] in TABLE_ENDINGS:
            if ending != "xlsx" or not (folder / f"{stem}.csv").exists():
                raise UserError(f"{path} is not read. Save it as {stem}.csv.")
        elif path.suffix.lower() == ".csv" and path.resolve() not in given:
            raise UserError(f"{path} is not read.{suggestion(path.stem, COLUMNS)}")
    vectors(build)


@cache
def read(build: Build, name: str) -> pa.Table:
    """extras/<name>.csv with a platform column; per-user files become long."""
    path = build.workspace.extras / f"{name}.csv"
    try:
        return _read(build, path, name)
    except UserError as error:
        raise UserError(f"{path} {error}") from error


def _read(build: Build, path: Path, name: str) -> pa.Table:
    columns = ["platform", *COLUMNS[name]]
    table = pa.schema(dict.fromkeys(columns, pa.string())).empty_table()
    delimiter = ","
    if path.exists():
        options = build.platforms.values()
        encoding = next((o.encoding for o in options if o.encoding != "utf-8"), "utf-8")
        quoting = {o.quoting for o in options}
        table, delimiter = read_side_table(
            path, COLUMNS[name], encoding, quoting.pop() if len(quoting) == 1 else None
        )
        table = _with_platform(build, _tidy(table))
    if missing := [column for column in columns if column not in table.column_names]:
        raise UserError(
            f"has no column `{missing[0]}`. It needs {', '.join(columns[1:])}, "
            f"and has {', '.join(table.column_names)}."
        )
    if name == "labels":
        table = table.filter(table["label"].is_valid())
    for column in columns:
        if table[column].null_count:
            raise UserError(f"has a row with no `{column}`. Fill or remove it.")
    table = _as_on_reddit(table, [column for column in columns if column in NAMES])
    if name in KEYS:
        _refuse_repeats(table, KEYS[name])
    if name not in SHAPES:
        return table.select(columns)
    schema = pa.schema({"platform": pa.string()} | SHAPES[name])
    parts = []
    for platform, settings in build.platforms.items():
        rows = table.filter(pc.equal(table["platform"], platform)).combine_chunks()
        if not len(rows):
            continue
        own = {column: rows[column].chunk(0) for column in rows.column_names}
        if name == "events":
            parts.append(_events(own, settings))
        else:
            parts += _long(own, settings, delimiter, name == "outcomes")
    return frames.assemble(schema, parts)


@cache
def vectors(build: Build) -> pa.Table:
    """The vectors of each platform that brings its own."""
    parts = []
    for platform, path in build.vector_paths.items():
        from gs_warehouse.vectors.files import read_vectors

        names, matrix = read_vectors(path)
        parts.append({"platform": platform, "name": names, "vector": to_lists(matrix)})
        try:
            _refuse_repeats(frames.assemble(VECTORS, parts[-1:]), ["name"])
        except UserError as error:
            raise UserError(f"{path} {error}") from error
    return frames.assemble(VECTORS, parts)


def _tidy(table: pa.Table) -> pa.Table:
    """Names as a log's are spelled, and null for empty cells."""
    return pa.table(
        {
            header: values.names(cells, header)
            if header in NAMES
            else values.composed(values.empty_to_null(cells))
            for header in table.column_names
            for cells in [table[header].combine_chunks()]
        }
    )


def _as_on_reddit(table: pa.Table, columns: list[str]) -> pa.Table:
    for column in columns:
        names = table[column].combine_chunks()
        names = pc.if_else(
            pc.equal(table["platform"], "reddit"), NAMES[column](names), names
        )
        table = table.set_column(table.column_names.index(column), column, names)
    return table


def _with_platform(build: Build, table: pa.Table) -> pa.Table:
    if "platform" not in table.column_names:
        if len(build.platforms) > 1:
            raise UserError("needs a `platform` column, as there are several.")
        return table.append_column("platform", pa.repeat(*build.platforms, len(table)))
    for platform in table["platform"].unique().drop_null().to_pylist():
        if platform not in build.platforms:
            raise UserError(
                f"names the platform '{platform}', which has no data."
                + suggestion(platform, build.platforms)
            )
    return table


def _refuse_repeats(table: pa.Table, columns: list[str]) -> None:
    """Fail a repeated key. Its last column is a name, in the platform's letter case."""
    caseless = pc.is_in(table["platform"], pa.array(CASELESS_PLATFORMS))
    names = table[columns[-1]]
    keys = table.select(["platform", *columns[:-1]]).append_column(
        "key", pc.if_else(caseless, pc.utf8_lower(names), names)
    )
    counts = keys.group_by(keys.column_names).aggregate([([], "count_all")])
    if repeats := counts.filter(pc.field("count_all") > 1)[:1].to_pylist():
        within = "".join(f" in the {c} '{repeats[0][c]}'" for c in columns[:-1])
        raise UserError(
            f"has more than one row for '{repeats[0]['key']}'{within}. Keep one."
        )


def _events(rows: dict[str, pa.Array], options: ReadOptions) -> dict[str, Any]:
    epochs = Times(options.date_format, strict=True).read(rows["time"])
    if epochs.null_count:
        raise UserError(
            f"has the time '{rows['time'].filter(epochs.is_null())[0]}', which is not "
            "an ISO date or an epoch time. Mend it, or set the var date_format."
        )
    return rows | {"user_name": rows["user"], "epoch": epochs}


def _long(
    rows: dict[str, pa.Array], options: ReadOptions, delimiter: str, is_numeric: bool
) -> list[dict[str, Any]]:
    """A row per user and column that has a value."""
    if "all" in rows:
        raise UserError("has a column `all`, which means everyone. Rename it.")
    parts = []
    for name, cells in rows.items():
        if name in ("platform", "user"):
            continue
        if is_numeric:
            cells = _numbers(name, cells, options.decimal_mark, delimiter)
        part = {"platform": rows["platform"], "user_name": rows["user"], "value": cells}
        known = cells.is_valid()
        parts.append({k: v.filter(known) for k, v in part.items()} | {"name": name})
    return parts


def _numbers(
    column: str, cells: pa.Array, mark: str | None, delimiter: str
) -> pa.Array:
    cells = values.blank_to_null(cells)
    digits = values.map_distinct(cells, lambda v: TRUTH.get(v.lower(), v), pa.string())
    numbers = values.numbers(digits, lambda v: mark or values.usual_mark(v, delimiter))
    if numbers.null_count > cells.null_count:
        raise UserError(
            f"has '{cells.filter(numbers.is_null()).drop_null()[0]}' under `{column}`. "
            "An outcome is a number such as 12.5, true or false, yes or no, or empty "
            "where it is unknown. Categories belong in segments.csv."
        )
    return numbers
