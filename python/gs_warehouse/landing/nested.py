"""JSON Lines and Parquet as flat columns, in which `a.b` is the field b of a."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from gs_warehouse.errors import UserError
from gs_warehouse.landing import columns, jsonl, values
from gs_warehouse.landing.tally import Tally
from gs_warehouse.support import interrupt

# Given a header, the columns to read, and whether each holds numbers or times.
Choose = Callable[[list[str]], dict[str, bool]]
Batches = Iterator[tuple[np.ndarray, dict[str, pa.Array]]]

MAX_DEPTH = 5
MAX_INNER_KEYS = 500  # an object with more is a map, not a record
SAMPLE = 100


def read_json(blocks: Iterator[bytes], choose: Choose, tally: Tally) -> Batches:
    """Line numbers and cells of JSON Lines, whose keys may come and go."""
    paths: dict[str, tuple[str, ...]] = {}
    for lines, records in jsonl.batches(blocks, tally):
        paths |= {".".join(path): path for path in _paths(records, ())}
        header = values.text(sorted(paths)).drop_null().to_pylist()
        cells = {}
        for name, is_number in choose(header).items():
            alike = [n for n in header if columns.simplify(n) == columns.simplify(name)]
            found = _values(records, paths[name])
            for other in set(alike) - {name}:
                pairs = zip(found, _values(records, paths[other]), strict=True)
                found = [second if first is None else first for first, second in pairs]
            cells[name] = _json_column(found, is_number)
        yield lines, cells


def _paths(records: list[Any], above: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    keys = set().union(*records)
    if len(above) >= MAX_DEPTH or (above and len(keys) > MAX_INNER_KEYS):
        return
    sample = records[:: len(records) // SAMPLE + 1]
    common = set().union(*sample)
    for key in keys:
        some = sample if key in common or len(keys) > MAX_INNER_KEYS else records
        kinds = {type(record.get(key)) for record in some}
        if dict in kinds:
            inner = [v for record in records if type(v := record.get(key)) is dict]
            yield from _paths(inner, (*above, key))
        if dict not in kinds or kinds - {dict, type(None)}:
            yield (*above, key)


def _values(records: list[Any], path: tuple[str, ...]) -> list[Any]:
    found = [record.get(path[0]) for record in records]
    for key in path[1:]:
        found = [value.get(key) if type(value) is dict else None for value in found]
    return found


def _json_column(found: list[Any], is_number: bool) -> pa.Array:
    if not is_number:
        return values.as_strings(values.text(found))
    found = [str(v) if type(v) in (dict, list, bool) else v for v in found]
    return values.as_numbers(values.numbers_or_text(found))


def read_parquet(path: Path, choose: Choose) -> Batches:
    """Row numbers and cells of a Parquet file."""
    line = 1
    try:
        with path.open("rb") as stored:
            file = pq.ParquetFile(
                stored, buffer_size=1 << 20, page_checksum_verification=True
            )
            wanted = choose(_flat(file.schema_arrow.empty_table()).column_names)
            for batch in file.iter_batches(1 << 17, columns=list(wanted)):
                interrupt.check()
                rows = _flat(pa.table(batch))
                cells = {
                    name: (values.as_numbers if is_number else values.as_strings)(
                        rows[name].combine_chunks()
                    )
                    for name, is_number in wanted.items()
                }
                yield np.arange(len(batch)) + line, cells
                line += len(batch)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise UserError(
            f"is damaged Parquet, or has a column of the wrong type ({error}). "
            "Export it again."
        ) from error


def _flat(rows: pa.Table) -> pa.Table:
    while any(map(pa.types.is_struct, rows.schema.types)):
        rows = rows.flatten()
    return rows
