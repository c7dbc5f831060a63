"""Small tables beside the logs, such as extras/outcomes.csv, read by the same rules."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from gs_warehouse.errors import UserError
from gs_warehouse.landing import streams
from gs_warehouse.landing.delimited import Delimited, decode
from gs_warehouse.landing.formats import refuse_unreadable
from gs_warehouse.landing.tally import Tally


class SideTable(NamedTuple):
    """Text columns under lower-case, trimmed headers."""

    rows: pa.Table
    delimiter: str


def read_side_table(
    path: Path, needed: list[str], encoding: str = "utf-8", quoting: bool | None = None
) -> SideTable:
    """A CSV or TSV file in UTF-8, or else in `encoding`. A bad row is an error.

    Errors are phrases that follow the file's name.
    """
    content = b"".join(streams.Content(path).chunks())
    refuse_unreadable(content)
    try:
        content.decode()
    except UnicodeError:
        text = streams.as_utf8(iter([content]), encoding)
    else:
        text = streams.as_utf8(iter([content]), "utf-8")
    whole = re.sub(rb"\Asep=.\r?\n", b"\n", b"".join(streams.whole_lines(text)))
    table = Delimited(
        iter([whole]), lambda cells: {*needed} <= {*map(str.lower, cells)}, quoting
    )
    header = [unicodedata.normalize("NFC", name.lower()) for name in table.header]
    names = {i: name for i, name in enumerate(header) if name}
    if not names or len(set(names.values())) < len(names):
        raise UserError("needs a header row that names each column once.")
    tally = Tally()
    batches = [columns for _, columns in table.batches(list(names), tally)]
    if tally.rejects:
        raise UserError("has a bad row at line {}: {}.".format(*tally.rejects[0]))
    empty = [pa.array([], pa.binary())] * len(names)
    columns = [decode(pa.concat_arrays(c)) for c in zip(empty, *batches, strict=True)]
    if any(c.null_count for c in columns) or "\ufffd" in "".join(names.values()):
        raise UserError(
            "is not UTF-8 text. Save it as UTF-8, or set the var encoding; Excel on "
            "Windows writes cp1252."
        )
    return SideTable(pa.table(columns, names=list(names.values())), table.delimiter)
