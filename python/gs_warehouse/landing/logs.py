"""Plain logs: CSV, TSV, JSON Lines or Parquet with a user and a community."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.errors import UserError
from gs_warehouse.landing import columns, github, nested, reddit, rivals, values
from gs_warehouse.landing.delimited import Delimited, decode
from gs_warehouse.landing.manifest import Dump, Reading
from gs_warehouse.landing.options import ReadOptions
from gs_warehouse.landing.tally import Rule, Tally
from gs_warehouse.landing.times import Times

MAX_COUNT = 10**12
BAD_TIME = "not an ISO date or an epoch time: set the var date_format"
NO_USER = "no user"
NUMBERS = {"time", "count", "score", "weight", *reddit.READ_TIMES}
FORMAT_1_COLUMNS = ("user", "community", "time", "count", "id", "parent_id", "score")
CLOCK = re.compile(r"\d\d?:\d\d(:\d\d([.,]\d+)?)? *([AP]M|Z)?", re.IGNORECASE)
HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"


class Log:
    """Reads one log, noting in `reading` what its rows depend on.

    `partition` holds the key=value folders above the file, which are columns too.
    """

    def __init__(
        self,
        platform: str,
        partition: dict[str, str],
        options: ReadOptions,
        tally: Tally,
    ) -> None:
        self.platform = platform
        self.partition = partition
        self.options = options
        self.tally = tally
        self.reading = Reading()
        self.times = Times(options.date_format, strict=True)
        self.delimiter: str | None = None
        self.candidates: dict[str, list[str]] = {}
        self.rivals: dict[tuple[str, str], rivals.Names] = {}

    def read_delimited(self, blocks: Iterator[bytes]) -> Iterator[pa.Table]:
        """The rows of a CSV or TSV file."""
        return self._read(self._delimited(blocks))

    def read_json(self, blocks: Iterator[bytes]) -> Iterator[pa.Table]:
        """The rows of a JSON Lines file."""
        return self._read(nested.read_json(blocks, self._choose_so_far, self.tally))

    def read_parquet(self, path: Path) -> Iterator[pa.Table]:
        """The rows of a Parquet file. A row's line is its number."""
        return self._read(nested.read_parquet(path, self._choose))

    def _read(self, batches: nested.Batches) -> Iterator[pa.Table]:
        for lines, found in batches:
            for name, value in self.partition.items():
                text = pa.scalar(None if value == HIVE_NULL else value, pa.string())
                found.setdefault(name, pa.repeat(text, len(lines)))
            if len(lines):
                yield self._rows(lines, found)
        if self.reading.header:
            columns.require(self.reading.header, self.candidates, self.options.columns)
        for rival in self.rivals.values():
            rival.check()
        if self.tally.skips[NO_USER] == self.tally.records > 0:
            raise UserError(
                f"has nothing under {self.reading.columns['user']!r} in any row. Name "
                "the column of users with the var columns, as in {user: HEADER}."
            )

    def _choose(self, own: list[str]) -> dict[str, bool]:
        wanted = self._choose_so_far(own)
        columns.require(self.reading.header, self.candidates, self.options.columns)
        columns.check_unique(own, list(wanted))
        return wanted

    def _choose_so_far(self, own: list[str]) -> dict[str, bool]:
        """The file's columns to read, given those that it has shown up to here."""
        mapped, reading = self.options.columns, self.reading
        known = set(map(columns.simplify, own))
        folders = [key for key in self.partition if columns.simplify(key) not in known]
        reading.header = own + folders
        self.candidates = columns.candidates(self.platform, reading.header, mapped)
        required = {c: mapped[c] for c in mapped if c in columns.REQUIRED}
        columns.require(reading.header, self.candidates, required)
        for column, was in reading.columns.items():
            now = self.candidates.get(column, [was])[0]
            if columns.simplify(now) != columns.simplify(was):
                raise columns.disagreement(column, was, now)
        reading.columns = {c: names[0] for c, names in self.candidates.items()}
        reading.partition = {
            key: self.partition[key]
            for key in folders
            if key in reading.columns.values()
        }
        if self.platform == "reddit" and "title" not in mapped:
            reddit.check_kind(reading.header, reading.columns)
        wanted: dict[str, bool] = {}
        for column, names in self.candidates.items():
            for name in set(names) - set(folders):
                wanted[name] = wanted.get(name, True) and column in NUMBERS
        if not wanted and own:  # something must tell the rows apart
            wanted[own[0]] = False
        return wanted

    def _delimited(self, blocks: Iterator[bytes]) -> nested.Batches:
        by_position = self.options.by_position
        mapped = {} if by_position else self.options.columns

        def is_header(cells: list[str]) -> bool:
            found = columns.match(self.platform, [*cells, *self.partition], mapped)
            is_own = not set(cells).isdisjoint(found.values())
            return is_own and all(column in found for column in columns.REQUIRED)

        table = Delimited(blocks, is_header, self.options.quoting, by_position)
        self.delimiter = table.delimiter
        wanted = list(self._choose(table.header))
        names = [self.reading.columns.get(c) for c in (*columns.REQUIRED, "context")]
        accented = 0
        undecoded: list[int] = []
        for lines, found in table.batches(
            [*map(table.header.index, wanted)], self.tally
        ):
            cells = dict(zip(wanted, map(decode, found), strict=True))
            bad = np.zeros(len(lines), bool)
            for name, cell in cells.items():
                accented += pc.string_is_ascii(cell).false_count * (name in names)
                bad |= np.asarray(cell.is_null())
            undecoded += lines[bad].tolist()
            if len(undecoded) > accented + 1000:
                break
            self.tally.reject(lines[bad], "not UTF-8 text")
            if (drop := bad | self._repeated_headers(cells, bad)).any():
                lines, cells = (
                    lines[~drop],
                    {n: c.filter(~drop) for n, c in cells.items()},
                )
            yield lines, cells
        if len(undecoded) > accented:
            raise UserError(
                f"is not UTF-8 text (see line {min(undecoded)}). Save it as UTF-8, or "
                "set the var encoding; Excel on Windows writes cp1252."
            )
        if accented:
            self._depends_on("encoding")
        if table.has_quotes:
            self._depends_on("quoting")

    def _repeated_headers(
        self, cells: dict[str, pa.Array], bad: np.ndarray
    ) -> np.ndarray:
        """The headers inside a file that was joined from several."""
        repeated = ~bad & (not self.options.by_position)
        for name, cell in cells.items():
            if repeated.any():
                is_name = pc.is_in(cell, pa.array([name, f"\ufeff{name}"]))
                repeated &= np.asarray(is_name)
        self.tally.skip("repeated header", repeated.sum())
        return repeated

    def _depends_on(self, setting: str) -> None:
        self.reading.settings[setting] = _setting(self.options, setting)

    def _rows(self, lines: np.ndarray, found: dict[str, pa.Array]) -> pa.Table:
        headers = self.reading.columns
        cells = {column: found[name] for column, name in headers.items()}
        for column, cell in cells.items():
            if column in (*columns.REQUIRED, "context"):
                cells[column] = values.names(cell, headers[column])
            elif pa.types.is_string(cell.type) and column != "title":
                cells[column] = values.blank_to_null(cell)
                if column.endswith("id"):
                    cells[column] = values.names(cells[column], headers[column])
        rows = {
            "line": lines,
            "user_name": cells["user"],
            "community": cells["community"],
        }
        rules: list[Rule] = []
        if "time" in cells:
            rows["time"] = time = self._time(cells)
            rules.append((pc.and_(time.is_null(), cells["time"].is_valid()), BAD_TIME))
        self._compare_rivals(cells | rows, found)
        rules += self._add_numbers(rows, cells)
        if "context" in cells:
            rows["context"] = cells["context"]
        if self.platform == "reddit":
            table = pa.table(rows | reddit.from_log(cells))
        else:
            ids = [column for column in ("id", "parent_id") if column in cells]
            table = pa.table(rows | {c: values.decimal_keys(cells[c]) for c in ids})
        keep = np.ones(len(table), bool)
        if self.platform == "github":
            table, keep = github.from_log(table, cells, self.tally)
        skips = {NO_USER: np.asarray(table["user_name"].is_null())}
        if "actions" in rows:
            skips["count of zero"] = rows["actions"] == 0
        for reason, mask in skips.items():
            self.tally.skip(reason, (keep & mask).sum())
            keep &= ~mask
        if not keep.all():
            table = table.filter(keep)
            rules = [(mask.filter(keep), reason) for mask, reason in rules]
        table = self.tally.sift(table, rules)
        if "weight" in rows:
            weights = table["weight"].to_numpy()
            self.reading.zero_weights += int((~(weights >= 0)).sum())
            place = table.column_names.index("weight")
            table = table.set_column(
                place, "weight", [np.where(weights > 0, weights, 0)]
            )
        return table

    def _add_numbers(
        self, rows: dict[str, Any], cells: dict[str, pa.Array]
    ) -> list[Rule]:
        rules = []
        if "count" in cells:
            count = values.numbers(
                cells["count"], lambda v: self._decimal_mark(v, True)
            )
            number = count.to_numpy(zero_copy_only=False)
            whole = (number >= 0) & (number <= MAX_COUNT) & (number % 1 == 0)
            rows["actions"] = np.where(whole, number, 1).astype(np.int64)
            rules.append((pa.array(~whole), "count is not a whole number from 0"))
        if "score" in cells:
            rows["score"] = values.numbers(cells["score"], self._decimal_mark)
        if "weight" in cells:
            rows["weight"] = weight = values.numbers(
                cells["weight"], self._decimal_mark
            )
            unread = pc.and_(weight.is_null(), cells["weight"].is_valid())
            rules.append((unread, "weight is not a number"))
        return rules

    def _compare_rivals(self, read: dict[str, Any], found: dict[str, pa.Array]) -> None:
        for column, (chosen, *others) in self.candidates.items():
            for other in others:
                if column == "time":
                    times = Times(self.options.date_format).read(found[other])
                    rivals.check_times(read["time"], times, chosen, other)
                    continue
                if (column, other) not in self.rivals:
                    self.rivals[column, other] = rivals.Names(column, chosen, other)
                pair = map(values.as_strings, (read[column], found[other]))
                self.rivals[column, other].add(*map(values.empty_to_null, pair))

    def _time(self, cells: dict[str, pa.Array]) -> pa.Array:
        cell = cells["time"]
        if self.reading.time_sample is None and not pa.types.is_temporal(cell.type):
            self.reading.time_sample = next((str(v) for v in cell if v.is_valid), None)
        sample = self.reading.time_sample or ""
        if pa.types.is_time(cell.type) or CLOCK.fullmatch(sample):
            chosen, *others = self.candidates["time"]
            raise UserError(
                f"has only a time of day under {chosen!r}. If its date and time are in "
                "separate columns, join them, or read the date alone with the var "
                f"columns: {{time: {others[0] if others else 'HEADER'}}}."
            )
        if "year" in cells and re.fullmatch(r"\d\d?", sample):
            date = cells["year"], values.as_strings(cell), cells.get("day", "1")
            cell = pc.binary_join_element_wise(*date, "-")
        seconds = self.times.read(cell)
        if self.times.needed_format:
            self._depends_on("date_format")
        return seconds

    def _decimal_mark(self, value: str, is_count: bool = False) -> str:
        self._depends_on("decimal_mark")
        return self.options.decimal_mark or values.usual_mark(
            value, self.delimiter, is_count
        )


def _setting(options: ReadOptions, name: str) -> str | None:
    if name == "quoting":
        return "none" if options.quoting is False else "rfc4180"
    return getattr(options, name)


def is_current(dump: Dump, options: ReadOptions) -> bool:
    """Whether a dump's rows are those that these options ask for."""
    reading, mapped = dump.reading, options.columns
    if reading is None:
        return dump.stale or not dump.landed or not options.adds_columns
    if any(_setting(options, name) != was for name, was in reading.settings.items()):
        return False
    found = columns.match(dump.platform, reading.header, mapped)
    if dump.stale:
        # Format 1 had fewer columns, and let a mapping give way to common headers.
        mapped = {c: v for c, v in mapped.items() if c in found or v is None}
        found = columns.match(dump.platform, reading.header, mapped)
        for column in FORMAT_1_COLUMNS:
            now, was = found.get(column, ""), reading.columns.get(column, "")
            if columns.simplify(now) != columns.simplify(was):
                return False
    elif reading.header:
        lacks = (None not in columns.choices(mapped[c]) for c in mapped.keys() - found)
        if found != reading.columns or any(lacks):
            return False
    if reading.time_sample is None or "date_format" in reading.settings:
        return True
    return Times(options.date_format).by_format(reading.time_sample) is None
