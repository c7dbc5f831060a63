"""Plain logs: CSV, TSV, JSON Lines or Parquet with a user and a community."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from gs_warehouse import interrupt
from gs_warehouse.errors import UserError
from gs_warehouse.landing import columns, jsonl, values
from gs_warehouse.landing.delimited import Delimited, decode
from gs_warehouse.landing.manifest import Reading
from gs_warehouse.landing.options import ReadOptions
from gs_warehouse.landing.tally import Rule, Tally
from gs_warehouse.landing.times import Times

MAX_COUNT = 10**12
BAD_TIME = "not an ISO date or an epoch time: set the var date_format"


class Log:
    """Reads one log, noting in `reading` what its rows depend on."""

    def __init__(self, platform: str, options: ReadOptions, tally: Tally) -> None:
        self.options = options
        self.tally = tally
        self.reading = Reading()
        self.keys = values.post_keys if platform == "reddit" else values.decimal_keys
        self.times = Times(options.date_format, strict=True)
        self.delimiter: str | None = None

    def read_delimited(self, blocks: Iterator[bytes]) -> Iterator[pa.Table]:
        """The rows of a CSV or TSV file."""
        needed, mapped = {"user", "community"}, self.options.columns
        table = Delimited(
            blocks, lambda row: needed <= columns.match(row, mapped).keys()
        )
        self.delimiter = table.delimiter
        places = columns.positions(table.header, self._resolve(table.header))
        accented = 0
        undecoded: list[int] = []
        for lines, found in table.batches(list(places.values()), self.tally):
            cells = dict(zip(places, map(decode, found), strict=True))
            for name in needed:
                accented += pc.string_is_ascii(cells[name]).false_count
                if cells[name].null_count:
                    undecoded += lines[np.asarray(cells[name].is_null())].tolist()
            if len(undecoded) > accented + 1000:
                break
            yield self._rows(*self._without_headers(lines, cells))
        if len(undecoded) > accented:
            raise UserError(
                f"is not UTF-8 text (see line {min(undecoded)}). Save it as UTF-8, or "
                "set the var encoding; Excel on Windows writes cp1252."
            )
        if accented:
            self._depends_on("encoding")

    def read_json(self, blocks: Iterator[bytes]) -> Iterator[pa.Table]:
        """The rows of a JSON Lines file, whose keys may come and go."""
        header: set[str] = set()
        for lines, records in jsonl.batches(blocks, self.tally):
            header.update(*records)
            names = values.text(sorted(header)).drop_null().to_pylist()
            cells = {}
            for column, name in self._resolve(names).items():
                spellings = [
                    _json_column([record.get(key) for record in records], column)
                    for key in names
                    if columns.simplify(key) == columns.simplify(name)
                ]
                if len(spellings) > 1:
                    spellings = [pc.coalesce(*map(_as_text, spellings))]
                cells[column] = spellings[0]
            yield self._rows(lines, cells)

    def read_parquet(self, path: Path) -> Iterator[pa.Table]:
        """The rows of a Parquet file. A row's line is its number."""
        line = 1
        try:
            with path.open("rb") as stored:
                file = pq.ParquetFile(
                    stored, buffer_size=1 << 20, page_checksum_verification=True
                )
                names = self._resolve(file.schema_arrow.names)
                columns.positions(self.reading.header, names)
                for batch in file.iter_batches(1 << 17, columns=set(names.values())):
                    interrupt.check()
                    cells = {c: _typed_column(batch[n], c) for c, n in names.items()}
                    yield self._rows(np.arange(len(batch)) + line, cells)
                    line += len(batch)
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise UserError(
                f"is damaged Parquet, or has a column of the wrong type ({error}). "
                "Export it again."
            ) from error

    def _resolve(self, header: list[str]) -> dict[str, str]:
        self.reading.header = header
        self.reading.columns = columns.require(header, self.options.columns)
        return self.reading.columns

    def _depends_on(self, setting: str) -> None:
        self.reading.settings[setting] = getattr(self.options, setting)

    def _without_headers(
        self, lines: np.ndarray, cells: dict[str, pa.Array]
    ) -> tuple[np.ndarray, dict[str, pa.Array]]:
        """Skip the headers inside a file that was joined from several."""
        user, community = (self.reading.columns[c] for c in ("user", "community"))
        repeated = pc.and_(
            pc.is_in(cells["user"], pa.array([user, f"\ufeff{user}"])),
            pc.ends_with(cells["community"], community),
        ).fill_null(False)
        if not repeated.true_count:
            return lines, cells
        self.tally.skips["repeated header"] += repeated.true_count
        keep = ~np.asarray(repeated)
        return lines[keep], {name: cell.filter(keep) for name, cell in cells.items()}

    def _rows(self, lines: np.ndarray, cells: dict[str, pa.Array]) -> pa.Table:
        rows = {
            "line": lines,
            "user_name": _name(cells.pop("user")),
            "community": _name(cells.pop("community")),
        }
        rules: list[Rule] = []
        for column, cell in cells.items():
            if pa.types.is_string(cell.type):
                cell = values.blank_to_null(cell)
            if column == "time":
                rows["time"] = time = self._time(cell)
                rules.append((pc.and_(time.is_null(), cell.is_valid()), BAD_TIME))
            elif column == "count":
                count = values.numbers(cell, lambda v: self._decimal_mark(v, True))
                number = count.to_numpy(zero_copy_only=False)
                whole = (number >= 0) & (number <= MAX_COUNT) & (number % 1 == 0)
                rows["actions"] = np.where(whole, number, 1).astype(np.int64)
                rules.append((pa.array(~whole), "count is not a whole number from 0"))
            elif column == "score":
                rows["score"] = values.numbers(cell, self._decimal_mark)
            elif column == "weight":
                weight = values.numbers(cell, self._decimal_mark)
                rows["weight"] = pc.max_element_wise(weight, 0.0)
                bad = pc.and_(weight.is_null(), cell.is_valid())
                rules.append((bad, "weight is not a number"))
            elif column == "context":
                rows["context"] = cell
            else:
                rows[column] = self.keys(_bare_id(cell, column == "parent_id"))
        table = self.tally.sift(pa.table(rows), rules)
        if "actions" in rows and (zeros := np.asarray(table["actions"]) == 0).any():
            self.tally.skips["count of zero"] += int(zeros.sum())
            return table.filter(~zeros)
        return table

    def _time(self, cell: pa.Array) -> pa.Array:
        seconds = self.times.read(cell)
        if self.times.needed_format:
            self._depends_on("date_format")
        if self.reading.time_sample is None and not pa.types.is_temporal(cell.type):
            self.reading.time_sample = next((str(v) for v in cell if v.is_valid), None)
        return seconds

    def _decimal_mark(self, value: str, is_count: bool = False) -> str:
        """The decimal mark, given a value that reads differently with each."""
        self._depends_on("decimal_mark")
        if self.options.decimal_mark:
            return self.options.decimal_mark
        if "," in value and self.delimiter == "," and is_count:
            return "."
        if "." in value and self.delimiter != ";" and not is_count:
            return "."
        raise UserError(
            f"has the number {value}, whose mark could be for decimals or thousands. "
            'Set the var decimal_mark to "." or ",".'
        )


def is_current(reading: Reading, options: ReadOptions) -> bool:
    """Whether reading the log again under these options would give the same rows."""
    if any(getattr(options, name) != was for name, was in reading.settings.items()):
        return False
    try:
        found = reading.header and columns.require(reading.header, options.columns)
    except UserError:
        return False
    if found and found != reading.columns:
        return False
    if reading.time_sample is None or "date_format" in reading.settings:
        return True
    return Times(options.date_format).by_format(reading.time_sample) is None


def _name(cell: pa.Array) -> pa.Array:
    """Names with each accent in one form, as macOS and Windows differ."""
    cell = values.trim(cell)
    if pc.string_is_ascii(cell).false_count == 0:
        return cell
    return values.map_distinct(
        cell, lambda name: unicodedata.normalize("NFC", name), pa.string()
    )


def _bare_id(cell: pa.Array, is_parent: bool) -> pa.Array:
    """Ids without the .0 that pandas adds, or Reddit's prefix for a comment."""
    if pc.all(pc.ascii_is_alnum(cell)).as_py():
        return cell
    pattern = r"^(\d+)\.0+$|^t1_" + (r"|^t3_.*" if is_parent else "")
    return pc.replace_substring_regex(cell, pattern, r"\1", max_replacements=1)


def _as_text(cell: pa.Array) -> pa.Array:
    if pa.types.is_floating(cell.type):
        return values.text(cell.to_pylist())
    if isinstance(cell.type, pa.BaseExtensionType) or cell.type == pa.binary(16):
        return pa.array([v and str(v) for v in cell.to_pylist()], pa.string())
    return pc.utf8_trim_whitespace(cell.cast(pa.string()))


def _json_column(found: list[Any], column: str) -> pa.Array:
    if column in ("time", "count", "score", "weight"):
        found = [str(v) if type(v) in (dict, list, bool) else v for v in found]
        return _typed_column(values.numbers_or_text(found), column)
    return _as_text(values.text(found))


def _typed_column(cell: pa.Array, column: str) -> pa.Array:
    """Numbers and times in their own types where they may be; all else as text."""
    if column in ("time", "count", "score", "weight"):
        if pa.types.is_floating(cell.type):
            return pc.if_else(pc.is_nan(cell), None, cell)
        if pa.types.is_decimal(cell.type):
            return cell.cast(pa.float64())
        if pa.types.is_integer(cell.type) or pa.types.is_temporal(cell.type):
            return cell
    return _as_text(cell)
