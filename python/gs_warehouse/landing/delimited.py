"""CSV and TSV, quoted as RFC 4180 says or not at all. What is neither is refused."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from gs_warehouse.errors import UserError
from gs_warehouse.landing import streams
from gs_warehouse.landing.tally import Tally

UNIT = "\x1f"  # stands in for ::, as the libraries take one character
DELIMITERS = ",\t;|" + UNIT
HEADER_LINES = 50
BATCH_ROWS = 1 << 16

Batch = tuple[np.ndarray, list[pa.Array]]
Split = tuple[
    int, str, list[str]
]  # a line's number, a delimiter, and its cells by that

pa.enable_signal_handlers(False)  # or reading each block would start a thread
csv.field_size_limit(streams.MAX_RECORD_BYTES)


class Delimited:
    """A table of text. Its header is the first line that `is_header` accepts.

    If none is accepted, the header is the first of the lines with the most cells. With
    `by_position`, the columns are called 1, 2 and so on, and the table needs no header.
    """

    def __init__(
        self,
        blocks: Iterator[bytes],
        is_header: Callable[[list[str]], bool],
        quoting: bool | None = None,
        by_position: bool = False,
    ) -> None:
        self.quoting = quoting
        self.has_quotes = False
        head, blocks = streams.peek(blocks)
        lines = head.split(b"\n", HEADER_LINES)[:HEADER_LINES]

        def splits() -> Iterator[Split]:
            for number, line in enumerate(lines):
                ways = [(number, d, self._cells(line, d)) for d in DELIMITERS]
                yield from sorted(ways, key=lambda way: -len(way[2]))

        titled = next((split for split in splits() if is_header(split[2])), None)
        at, self.delimiter, self.header = titled or max(
            splits(), key=lambda split: sum(map(bool, split[2]))
        )
        self.width = max((i + 1 for i, h in enumerate(self.header) if h), default=1)
        # Where cells are not padded, a comma and a space are prose, not two cells.
        is_padded = self.delimiter == "\t" or f"{self.delimiter} ".encode() in lines[at]
        self._between = re.escape(self.delimiter) + ("" if is_padded else "(?! )")
        if by_position:
            if not titled:
                at, self.delimiter, self.header = -1, *self._usual_row([*splits()])
                self.width = len(self.header)
                self._between = re.escape(self.delimiter)
            self.header = [str(i + 1) for i in range(len(self.header))]
        self._line = at + 2
        body = next(blocks)[sum(len(line) + 1 for line in lines[: at + 1]) :]
        self._blocks: Iterator[bytes] = chain([body], blocks)
        if self.delimiter == UNIT:
            self._blocks = (b.replace(b"::", UNIT.encode()) for b in self._blocks)

    def _cells(self, line: bytes, delimiter: str) -> list[str]:
        text = line[: 1 << 20].decode(errors="replace").strip("\r")
        text = text.replace("::", UNIT) if delimiter == UNIT else text
        try:
            return [
                cell.strip() for cell in next(self._reader([text], delimiter, False))
            ]
        except csv.Error:
            return []

    @staticmethod
    def _usual_row(options: list[Split]) -> tuple[str, list[str]]:
        """The delimiter that splits most lines alike, and one such line's cells."""
        shapes = [(d, len(cells)) for _, d, cells in options if len(cells) > 1]
        _, delimiter, cells = max(
            options, key=lambda o: (shapes.count((o[1], len(o[2]))), len(o[2]))
        )
        return delimiter, cells

    def _reader(
        self, lines: Iterator[str] | list[str], delimiter: str, strict: bool = True
    ) -> Iterator[list[str]]:
        return csv.reader(
            lines,
            delimiter=delimiter,
            quoting=csv.QUOTE_NONE if self.quoting is False else csv.QUOTE_MINIMAL,
            skipinitialspace=True,
            strict=strict,
        )

    def batches(self, wanted: Sequence[int], tally: Tally) -> Iterator[Batch]:
        """Line numbers, and the cells of the wanted columns as UTF-8 bytes."""
        for block in self._blocks:
            self.has_quotes |= b'"' in block
            if (columns := self._read_regular(block, wanted)) is not None:
                yield np.arange(len(columns[0])) + self._line, columns
                self._line += len(columns[0])
            else:
                yield from self._read_any(block, wanted, tally)

    def _read_regular(
        self, block: bytes, wanted: Sequence[int]
    ) -> list[pa.Array] | None:
        """The block at once, if each of its lines is one whole, well-quoted row."""
        if self.quoting is not False and b'"' in block:
            # Arrow takes any quotes without complaint, so they are checked first.
            d = f"\\x{ord(self.delimiter):02x}"
            cell = rf'"([^"\n]|"")*"| *([^ "\n{d}][^\n{d}]*)?'
            rows = rf"\A(({cell})({d}|\r?\n))*\z"
            if not pc.match_substring_regex(pa.scalar(block), rows).as_py():
                return None
        names = [str(i) for i in range(len(self.header))]
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(block),
                pyarrow.csv.ReadOptions(
                    use_threads=False, block_size=len(block) + 1, column_names=names
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.delimiter,
                    quote_char=self.quoting is not False and '"',
                    ignore_empty_lines=False,
                ),
                pyarrow.csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.binary()),
                    include_columns=[names[i] for i in set(wanted)],
                ),
            )
        except pa.ArrowInvalid:
            return None
        columns = [table[names[i]].combine_chunks() for i in wanted]
        sizes = sum(np.asarray(pc.binary_length(column)) for column in columns)
        lines = np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))
        return columns if len(table) == lines and np.all(sizes) else None

    def _read_any(
        self, block: bytes, wanted: Sequence[int], tally: Tally
    ) -> Iterator[Batch]:
        """Row by row, and into the next blocks for as long as a cell runs on."""
        waiting = deque(_lines(block))
        taken: list[str] = []

        def lines() -> Iterator[str]:
            while waiting or (more := next(self._blocks, None)):
                waiting.extend(() if waiting else _lines(more or b""))
                taken.append(waiting.popleft())
                yield taken[-1]

        reader = self._reader(lines(), self.delimiter)
        while waiting:
            numbers: list[int] = []
            rows: list[list[str]] = []
            while waiting and len(rows) < BATCH_ROWS:
                taken.clear()
                row = self._next_row(reader, taken)
                if row is not None and not "".join(row).strip(" \t\0\x1a"):
                    pass
                elif row is not None and self._fits(row):
                    numbers.append(self._line)
                    rows.append(row)
                else:
                    tally.reject([self._line], f"not {self.width} cells")
                self._line += len(taken)
            columns = [
                pa.array([row[i].encode("latin-1") for row in rows], pa.binary())
                for i in wanted
            ]
            yield np.array(numbers, np.int64), columns

    def _next_row(
        self, reader: Iterator[list[str]], taken: list[str]
    ) -> list[str] | None:
        """A row; None for a line that makes none. Doubt about quotes is an error."""
        try:
            row = next(reader)
        except csv.Error:
            if self.quoting is False or '"' not in taken[0]:
                return None
            raise self._stray_quote("that does not enclose a whole cell") from None
        if len(taken) == 1:
            return row
        last = self._line + len(taken) - 1
        if not self._fits(row):
            raise self._stray_quote(f"that runs on to line {last} and makes no row")
        if self.quoting is None:
            cells = [len(re.findall(self._between, line)) + 1 for line in taken]
            full = len(self.header)
            if min(cells[0], cells[-1]) >= full and 2 * cells.count(full) > len(cells):
                raise self._stray_quote(
                    f"that joins the lines up to {last} into one row, though each "
                    "could be a row. If that is meant, set the var quoting to true"
                )
        return row

    def _stray_quote(self, fault: str) -> UserError:
        return UserError(
            f"has a quote at line {self._line} {fault}. If the file was written "
            "without quoting, as TSV often is, set the var quoting to false. Otherwise "
            "mend that line."
        )

    def _fits(self, row: list[str]) -> bool:
        extra = row[len(self.header) :]
        return len(row) >= self.width and not "".join(extra).strip()


def _lines(block: bytes) -> list[str]:
    # Latin-1 carries any bytes through unchanged; names are decoded later.
    return [line + "\n" for line in block.decode("latin-1").split("\n")[:-1]]


def decode(cells: pa.Array) -> pa.Array:
    """Cells as trimmed text, null where they are not UTF-8."""
    try:
        text = cells.cast(pa.string())
    except pa.ArrowInvalid:
        strings = (cell.decode(errors="replace") for cell in cells.to_pylist())
        text = pa.array([None if "\ufffd" in s else s for s in strings], pa.string())
    return pc.utf8_trim_whitespace(text)
