"""A workspace's own side files: those in extras/, and its vectors."""

import math
from functools import cache
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.build import Build
from gs_warehouse.errors import UserError
from gs_warehouse.landing.delimited import read_text_table
from gs_warehouse.settings import suggestion
from gs_warehouse.steps import frames
from gs_warehouse.vectors.functions import to_lists

COLUMNS = {
    "analogies": ["family", "a", "b"],
    "dimensions": ["dimension", "a", "b"],
    "labels": ["community", "label"],
    "outcomes": ["user"],
    "segments": ["user"],
}
# The columns that a file may not repeat, besides the platform.
KEYS = {
    "dimensions": "dimension",
    "labels": "community",
    "outcomes": "user",
    "segments": "user",
}
CASELESS_PLATFORMS = ["reddit", "github"]
TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
VECTORS = pa.schema(
    {"platform": pa.string(), "name": pa.string(), "vector": pa.list_(pa.float32())}
)


def check(build: Build) -> None:
    """Find mistakes now, rather than after hours of landing."""
    for path in build.workspace.extras.glob("[!.~]*.csv"):
        if path.stem not in COLUMNS:
            raise UserError(f"{path} is not read.{suggestion(path.stem, COLUMNS)}")
        read(build, path.stem)
    vectors(build)


@cache
def read(build: Build, name: str) -> pa.Table:
    """extras/<name>.csv with a platform column; per-user files become long."""
    path = build.workspace.extras / f"{name}.csv"
    columns = ["platform", *COLUMNS[name]]
    if path.exists():
        table = _with_platform(build, path, read_text_table(path))
    else:
        table = pa.schema(dict.fromkeys(columns, pa.string())).empty_table()
    if missing := [column for column in columns if column not in table.column_names]:
        raise UserError(
            f"{path} has no column `{missing[0]}`. It needs {', '.join(columns[1:])}, "
            f"and has {', '.join(table.column_names)}."
        )
    if name == "labels":
        table = table.filter(pc.not_equal(table["label"], ""))
    for column in columns:
        if len(table.filter(pc.not_equal(table[column], ""))) < len(table):
            raise UserError(f"{path} has a row with no `{column}`. Fill or remove it.")
    if name in KEYS:
        _refuse_repeats(path, table, KEYS[name])
    if name not in ("outcomes", "segments"):
        return table.select(columns)
    return _long(path, table, is_numeric=name == "outcomes")


@cache
def vectors(build: Build) -> pa.Table:
    """The vectors of each platform that brings its own."""
    parts = []
    for platform, path in build.vector_paths.items():
        from gs_warehouse.vectors.files import read_vectors

        names, matrix = read_vectors(path)
        parts.append({"platform": platform, "name": names, "vector": to_lists(matrix)})
        _refuse_repeats(path, frames.assemble(VECTORS, parts[-1:]), "name")
    return frames.assemble(VECTORS, parts)


def _with_platform(build: Build, path: Path, table: pa.Table) -> pa.Table:
    if "platform" not in table.column_names:
        if len(build.platforms) > 1:
            raise UserError(f"{path} needs a `platform` column, as there are several.")
        return table.append_column("platform", pa.repeat(*build.platforms, len(table)))
    for platform in table["platform"].unique().to_pylist():
        if platform not in build.platforms:
            raise UserError(
                f"{path} names the platform '{platform}', which has no data."
                + suggestion(platform or "", build.platforms)
            )
    return table


def _refuse_repeats(path: Path, table: pa.Table, column: str) -> None:
    caseless = pc.is_in(table["platform"], pa.array(CASELESS_PLATFORMS))
    keys = pc.if_else(caseless, pc.utf8_lower(table[column]), table[column])
    counts = (
        pa.table({"platform": table["platform"], "key": keys})
        .group_by(["platform", "key"])
        .aggregate([([], "count_all")])
        .filter(pc.field("count_all") > 1)
    )
    if len(counts):
        raise UserError(
            f"{path} has more than one row for '{counts['key'][0]}'. Keep one of them."
        )


def _long(path: Path, table: pa.Table, is_numeric: bool) -> pa.Table:
    """A row per user and column that has a value."""
    schema = pa.schema(
        dict.fromkeys(["platform", "user_name", "name"], pa.string())
        | {"value": pa.float64() if is_numeric else pa.string()}
    )
    if "all" in table.column_names:
        raise UserError(f"{path} has a column `all`, which means everyone. Rename it.")
    parts = []
    for name in table.drop_columns(["platform", "user"]).column_names:
        rows = table.filter(pc.not_equal(pc.utf8_trim_whitespace(table[name]), ""))
        values = pc.utf8_trim_whitespace(rows[name])
        if is_numeric:
            texts = values.unique()
            numbers = [_number(path, name, text) for text in texts.to_pylist()]
            values = pa.array(numbers, pa.float64()).take(pc.index_in(values, texts))
        users = {"platform": rows["platform"], "user_name": rows["user"]}
        parts.append(users | {"name": name, "value": values})
    return frames.assemble(schema, parts)


def _number(path: Path, column: str, text: str) -> float:
    try:
        if math.isfinite(value := float(TRUTH.get(text.lower(), text))):
            return value
    except ValueError:
        pass
    raise UserError(
        f"{path} has '{text}' under `{column}`. An outcome is a number such as 12.5, "
        "true or false, yes or no, or empty where it is unknown. "
        "Categories belong in segments.csv."
    )
