"""Writes a dump's landed rows to one Parquet file."""

import os
from collections import Counter
from concurrent.futures import Executor, Future, wait
from datetime import date
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

LABEL = pa.dictionary(pa.int8(), pa.string())
COLUMNS = {
    "platform": LABEL,
    "dump": LABEL,
    "line": pa.int64(),
    "source": LABEL,
    "kind": pa.string(),
    "user_name": pa.string(),
    "community": pa.string(),
    "repo_id": pa.int64(),
    "month": pa.date32(),
    "time": pa.int64(),
    "actions": pa.int64(),
    "id": pa.int64(),
    "parent_id": pa.int64(),
    "score": pa.float64(),
    "retrieved": pa.int64(),
    "weight": pa.float64(),
    "context": pa.string(),
    "actor_id": pa.int64(),
    "scored_at": pa.int64(),
}
SCHEMA = pa.schema(COLUMNS)
DEFAULTS = {"kind": "action", "actions": 1}
FIRST_DAYS = np.arange("1900-01", "2100-01", dtype="M8[M]").astype("M8[D]")
MONTH_STARTS = FIRST_DAYS.astype("M8[s]").astype(np.float64)
MONTHS = [None, *FIRST_DAYS.tolist()]
LABELS = ("platform", "dump", "source")
ROW_GROUP = 100_000
BUFFER_ROWS = 1 << 18
# A dump's key is known only once it has been read to the end. Its column is written
# uncompressed with this value, which `stamp` overwrites in place.
BLANK_KEY = "?" * 32
LAYOUT = {
    "store_schema": False,
    "compression": {
        name: "none" if name == "dump" else "zstd" for name in SCHEMA.names
    },
    "use_dictionary": [
        *LABELS,
        "kind",
        "community",
        "month",
        "actions",
        "score",
        "weight",
        "context",
    ],
    "column_encoding": dict.fromkeys(
        ("line", "time", "id", "retrieved", "scored_at"), "DELTA_BINARY_PACKED"
    ),
    "write_statistics": ["platform", "month", "time", "id", "parent_id"],
}


def whole(given: dict[str, pa.Array], rows: int) -> pa.Table:
    """A table of the landed columns, in which those not given are null."""
    columns = [
        given[name] if name in given else pa.nulls(rows, kind)
        for name, kind in COLUMNS.items()
    ]
    return pa.Table.from_arrays(columns, schema=SCHEMA)


class Writer:
    """Takes tables with some of the landed columns, and fills in the rest."""

    def __init__(
        self, path: Path, platform: str, source: str, thread: Executor
    ) -> None:
        self.path = path
        self.labels = dict(zip(LABELS, (platform, BLANK_KEY, source), strict=True))
        self.months: Counter[date | None] = Counter()
        self.span: tuple[int, int] | None = None
        self.with_ids = 0
        self._last_line = 0
        self._buffer: list[pa.Table] = []
        self._buffered = 0
        self._thread = thread
        self._writing: Future[None] | None = None
        self._groups: list[pq.FileMetaData] = []
        self._sink = pa.OSFile(os.fsencode(path), "w")
        self._file = pq.ParquetWriter(
            self._sink, SCHEMA, metadata_collector=self._groups, **LAYOUT
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        wait([self._writing] if self._writing else [])
        with self._sink:
            self._file.close()

    def add(self, rows: pa.Table) -> None:
        """Append rows, given in order of line."""
        if self._buffered >= BUFFER_ROWS:
            self._wait()
            self._writing = self._thread.submit(self._write, self._buffer)
            self._buffer, self._buffered = [], 0
        self._buffer += [rows] if len(rows) else []
        self._buffered += len(rows)

    def finish(self) -> None:
        """Write the last rows, which completes the counts."""
        self._wait()
        if self._buffer:
            self._write(self._buffer)

    def describe(self, footer: dict[str, bytes]) -> None:
        """Add entries to the file's own metadata."""
        self._file.add_key_value_metadata(footer)

    def _wait(self) -> None:
        if self._writing:
            self._writing.result()

    def _write(self, tables: list[pa.Table]) -> None:
        """Write rows grouped by month, so that a filter on time prunes."""
        rows = pa.concat_tables(tables, promote_options="default")
        given = dict(zip(rows.column_names, rows.columns, strict=True))
        given["line"] = self._unique(np.asarray(rows["line"]))
        given["month"], months = self._months(given.get("time"), len(rows))
        zeros = pa.array(np.zeros(len(rows), np.int8))
        for name, label in self.labels.items():
            given[name] = pa.DictionaryArray.from_arrays(zeros, [label], safe=False)
        for name, default in DEFAULTS.items():
            if name not in given:
                given[name] = pa.repeat(default, len(rows))
            elif given[name].null_count:
                given[name] = given[name].fill_null(default)
        rows = whole(given, len(rows))
        self.with_ids += len(rows) - rows["id"].null_count
        if len(rows) > ROW_GROUP and (months[1:] < months[:-1]).any():
            rows = rows.take(np.argsort(months, kind="stable"))
        self._file.write_table(rows, row_group_size=ROW_GROUP)

    def _unique(self, lines: np.ndarray) -> np.ndarray:
        """Records that share a line take the next free numbers."""
        steps = np.arange(len(lines))
        floor = np.maximum(lines - steps, self._last_line + 1)
        lines = np.maximum.accumulate(floor) + steps
        self._last_line = int(lines[-1])
        return lines

    def _months(
        self, time: pa.ChunkedArray | None, rows: int
    ) -> tuple[pa.Array, np.ndarray]:
        """Each row's month, as a date and as its place in MONTHS; 0 if undated."""
        seconds = np.full(rows, np.nan) if time is None else np.asarray(time)
        dated = ~np.isnan(seconds)
        places = (MONTH_STARTS.searchsorted(seconds, "right") * dated).astype(np.int16)
        counts = np.bincount(places)
        self.months.update({MONTHS[i]: int(counts[i]) for i in counts.nonzero()[0]})
        if dated.any():
            ends = int(np.nanmin(seconds)), int(np.nanmax(seconds)), *(self.span or ())
            self.span = min(ends), max(ends)
        return pa.array(FIRST_DAYS[places - 1], mask=~dated), places

    def stamp(self, dump: str) -> None:
        """Put the dump's key in the closed file."""
        groups = self._groups[0]
        with self.path.open("r+b") as file:
            for i in range(groups.num_row_groups):
                chunk = groups.row_group(i).column(SCHEMA.get_field_index("dump"))
                file.seek(chunk.dictionary_page_offset)
                place = file.read(chunk.total_compressed_size).index(BLANK_KEY.encode())
                file.seek(chunk.dictionary_page_offset + place)
                file.write(dump.encode())
