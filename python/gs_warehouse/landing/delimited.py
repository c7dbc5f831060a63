"""CSV and TSV as spreadsheets and people save them."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from gs_warehouse.errors import UserError
from gs_warehouse.landing import streams
from gs_warehouse.landing.tally import Tally

DELIMITERS = ",\t;|"
HEADER_LINES = 50
MAX_QUOTED_LINES = 10_000

csv.field_size_limit(streams.MAX_RECORD_BYTES)


class Delimited:
    """A table of text. Its header is the first line that `is_header` accepts.

    If none is accepted, the header is the first of the lines with the most cells.
    """

    def __init__(
        self, blocks: Iterator[bytes], is_header: Callable[[list[str]], bool]
    ) -> None:
        head, blocks = streams.peek(blocks)
        lines = head.split(b"\n", HEADER_LINES)[:HEADER_LINES]
        options = [
            (number, delimiter, _cells(line, delimiter))
            for number, line in enumerate(lines)
            for delimiter in DELIMITERS
        ]
        options.sort(key=lambda option: (option[0], -len(option[2])))
        widest = max(options, key=lambda option: sum(map(bool, option[2])))
        at, self.delimiter, self.header = next(
            (option for option in options if is_header(option[2])), widest
        )
        self.width = max((i + 1 for i, h in enumerate(self.header) if h), default=1)
        self._line = at + 2
        body = next(blocks)[sum(len(line) + 1 for line in lines[: at + 1]) :]
        self._blocks = chain([body], blocks)

    def batches(
        self, wanted: Sequence[int], tally: Tally
    ) -> Iterator[tuple[np.ndarray, list[pa.Array]]]:
        """Line numbers, and the cells of the wanted columns as UTF-8 bytes."""
        held = b""  # a quoted cell that runs on into the next block
        for block in self._blocks:
            block, held = held + block, b""
            if (columns := self._read_regular(block, wanted)) is not None:
                yield np.arange(len(columns[0])) + self._line, columns
                self._line += len(columns[0])
            else:
                lines, columns, held = self._read_any(block, wanted, tally, False)
                yield lines, columns
        if held:
            yield self._read_any(held, wanted, tally, True)[:2]

    def _read_regular(
        self, block: bytes, wanted: Sequence[int]
    ) -> list[pa.Array] | None:
        """The block at once, if each of its lines is one whole row."""
        data = np.frombuffer(block, np.uint8)
        last = block[block.rfind(b"\n", 0, -1) + 1 :]
        spaced_quote = f'{self.delimiter} "'.encode()
        if b'"' in block and (last.count(b'"') % 2 or spaced_quote in block):
            return None
        names = [str(i) for i in range(len(self.header))]
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(block),
                pyarrow.csv.ReadOptions(
                    use_threads=False, block_size=len(block) + 1, column_names=names
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.delimiter, ignore_empty_lines=False
                ),
                pyarrow.csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.binary()),
                    include_columns=[names[i] for i in set(wanted)],
                ),
            )
        except pa.ArrowInvalid:
            return None
        columns = [table[names[i]].combine_chunks() for i in wanted]
        blank = pc.min(pc.binary_length(columns[0])).as_py() == 0
        return None if blank or len(table) != np.count_nonzero(data == 10) else columns

    def _read_any(
        self, block: bytes, wanted: Sequence[int], tally: Tally, is_last: bool
    ) -> tuple[np.ndarray, list[pa.Array], bytes]:
        """Row by row. A row that makes no sense costs its first line alone."""
        # Latin-1 carries any bytes through unchanged; names are decoded later.
        lines = [line + "\n" for line in block.decode("latin-1").split("\n")[:-1]]
        numbers, rows = [], []
        at = 0
        while at < len(lines):
            row, used = self._row(lines, at, wanted)
            if row is None and at + used > len(lines) and not is_last:
                break
            if row is None:
                row, used = self._stray_quotes(lines[at]), 1
            if row is not None and not any(cell.strip(" \t\0\x1a") for cell in row):
                pass
            elif row is not None and self._fits(row):
                numbers.append(self._line + at)
                rows.append([row[i] for i in wanted])
            else:
                reason = f"not {self.width} cells" if row else "a quote is not closed"
                tally.reject([self._line + at], reason)
            at += used
        self._line += at
        held = "".join(lines[at:]).encode("latin-1")
        if len(held) > streams.MAX_RECORD_BYTES:
            raise UserError(f"has a quote at line {self._line} that is never closed.")
        columns = [
            pa.array([row[i].encode("latin-1") for row in rows], pa.binary())
            for i in range(len(wanted))
        ]
        return np.array(numbers, np.int64), columns, held

    def _row(
        self, lines: list[str], at: int, wanted: Sequence[int]
    ) -> tuple[list[str] | None, int]:
        """The row that starts at a line, and how many lines it takes or wants."""
        if '"' not in lines[at]:
            return lines[at].rstrip("\r\n").split(self.delimiter), 1
        stop = at + MAX_QUOTED_LINES
        source = (lines[i] if i < len(lines) else "" for i in range(at, stop))
        reader = csv.reader(
            source, delimiter=self.delimiter, skipinitialspace=True, strict=True
        )
        with suppress(csv.Error):
            row = next(reader)
            if reader.line_num == 1 or (
                self._fits(row)
                and not any("\n" in row[i] and self.delimiter in row[i] for i in wanted)
            ):
                return row, reader.line_num
        return None, reader.line_num

    def _stray_quotes(self, line: str) -> list[str] | None:
        """One line whose quotes break the rules, as TSV written with none does."""
        if line.count('"') % 2 == 0:
            with suppress(csv.Error):
                cells = csv.reader([line], delimiter=self.delimiter)
                return next(cells)
        return line.rstrip("\r\n").split("\t") if self.delimiter == "\t" else None

    def _fits(self, row: list[str]) -> bool:
        extra = row[len(self.header) :]
        return len(row) >= self.width and not "".join(extra).strip()


def _cells(line: bytes, delimiter: str) -> list[str]:
    text = line[: 1 << 20].decode(errors="replace").strip("\r")
    try:
        cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]


def decode(cells: pa.Array) -> pa.Array:
    """Cells as trimmed text, null where they are not UTF-8."""
    try:
        text = cells.cast(pa.string())
    except pa.ArrowInvalid:
        strings = (cell.decode(errors="replace") for cell in cells.to_pylist())
        text = pa.array([None if "\ufffd" in s else s for s in strings], pa.string())
    return pc.utf8_trim_whitespace(text)


def read_text_table(path: Path) -> pa.Table:
    """A small CSV or TSV file as text columns, under lower-case, trimmed headers."""
    tally = Tally()
    try:
        text = streams.as_utf8(streams.Content(path).chunks(), "utf-8")
        whole = re.sub(rb"\Asep=.\r?\n", b"\n", b"".join(streams.whole_lines(text)))
        table = Delimited(iter([whole]), lambda cells: sum(map(bool, cells)) > 1)
        names = {i: name.lower() for i, name in enumerate(table.header) if name}
        if not names or len(set(names.values())) < len(names):
            raise UserError("needs a header row that names each column once.")
        batches = [columns for _, columns in table.batches(list(names), tally)]
        if tally.rejects:
            raise UserError("has a bad row at line {}: {}.".format(*tally.rejects[0]))
        columns = [decode(pa.concat_arrays(c)) for c in zip(*batches, strict=True)]
        if any(column.null_count for column in columns):
            raise UserError("is not UTF-8 text. Save it as CSV in UTF-8.")
    except UserError as error:
        raise UserError(f"{path} {error}") from error
    return pa.table(columns, names=list(names.values()))
