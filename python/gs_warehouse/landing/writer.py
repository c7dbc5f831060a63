"""Writes a dump's landed rows to one Parquet file."""

import os
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

LABEL = pa.dictionary(pa.int8(), pa.string())
SCHEMA = pa.schema(
    {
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
    }
)
LABELS = ("platform", "dump", "source")
ROW_GROUP = 1 << 17
BUFFER_ROWS = 1 << 19
# A dump's key is known only once it has been read to the end. Its column is written
# uncompressed with this value, which `stamp` overwrites in place.
BLANK_KEY = "?" * 32
LAYOUT = {
    "store_schema": False,
    "compression": {
        name: "none" if name == "dump" else "zstd" for name in SCHEMA.names
    },
    "use_dictionary": [*LABELS, "kind", "community", "month", "actions", "score"],
    "column_encoding": dict.fromkeys(
        ("line", "time", "id", "retrieved"), "DELTA_BINARY_PACKED"
    ),
    "write_statistics": ["platform", "month", "time", "id", "parent_id"],
}


class Writer:
    """Takes tables with some of the landed columns, and fills in the rest."""

    def __init__(self, path: Path, platform: str, source: str) -> None:
        self.path = path
        self.labels = dict(zip(LABELS, (platform, BLANK_KEY, source), strict=True))
        self.months: Counter[date | None] = Counter()
        self.span: tuple[int, int] | None = None
        self.with_ids = 0
        self._last_line = 0
        self._buffer: list[pa.Table] = []
        self._groups: list[pq.FileMetaData] = []
        self._sink = pa.OSFile(os.fsencode(path), "w")
        self._file = pq.ParquetWriter(
            self._sink, SCHEMA, metadata_collector=self._groups, **LAYOUT
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._sink:
            self._file.close()

    def add(self, rows: pa.Table) -> None:
        """Append rows, given in order of line."""
        self._buffer.append(rows)
        if sum(map(len, self._buffer)) >= BUFFER_ROWS:
            self.flush()

    def flush(self) -> None:
        """Write the rows held so far, by month, so that a filter on time prunes."""
        tables, self._buffer = [rows for rows in self._buffer if len(rows)], []
        if not tables:
            return
        rows = self._complete(pa.concat_tables(tables, promote_options="default"))
        counts = pc.value_counts(rows["month"]).flatten()
        self.months.update(dict(zip(*(c.to_pylist() for c in counts), strict=True)))
        self.with_ids += len(rows) - rows["id"].null_count
        if rows["time"].null_count < len(rows):
            ends = [end.as_py() for end in pc.min_max(rows["time"]).values()]
            ends += self.span or ()
            self.span = min(ends), max(ends)
        if len(counts[0]) > 1 and len(rows) > ROW_GROUP:
            days = np.asarray(rows["month"].cast(pa.int32()).fill_null(0)) // 28
            rows = rows.take(np.argsort(days.astype(np.int16), kind="stable"))
        self._file.write_table(rows, row_group_size=ROW_GROUP)

    def _complete(self, rows: pa.Table) -> pa.Table:
        given = dict(zip(rows.column_names, rows.columns, strict=True))
        # Records that share a line take the next free numbers.
        steps = np.arange(len(rows))
        floor = np.maximum(np.asarray(rows["line"]) - steps, self._last_line + 1)
        given["line"] = np.maximum.accumulate(floor) + steps
        self._last_line = int(given["line"][-1])
        zeros = pa.array(np.zeros(len(rows), np.int8))
        for name, label in self.labels.items():
            given[name] = pa.DictionaryArray.from_arrays(zeros, pa.array([label]))
        for name, default in (("kind", "action"), ("actions", 1)):
            filled = given.get(name, pa.nulls(len(rows), SCHEMA.field(name).type))
            given[name] = filled.fill_null(default)
        if "time" in given:
            moments = given["time"].cast(pa.timestamp("s"))
            given["month"] = pc.floor_temporal(moments, unit="month").cast(pa.date32())
        columns = [given.get(f.name, pa.nulls(len(rows), f.type)) for f in SCHEMA]
        return pa.table(columns, schema=SCHEMA)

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
