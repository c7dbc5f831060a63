"""Formats that are not read, known by their first bytes, and what to do about each."""

import codecs
import re

from gs_warehouse.errors import UserError

EXPORT = "which is not read. Export its rows as CSV or Parquet."
UNREADABLE = {
    rb"PK\x03\x04": "is a zip archive or a spreadsheet. Unpack it, or save it as CSV.",
    rb"\xd0\xcf\x11\xe0": "is a spreadsheet. Save it as CSV.",
    rb"(?s).{257}ustar|7z\xbc\xaf|Rar!": "is an archive. Unpack it.",
    rb"(?is)\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|error)": "is a web page, as a "
    "failed download leaves. Download it again, or remove it.",
    rb"(\xef\xbb\xbf)?\s*<(\?xml|!DOCTYPE)|\xff\xfe<\0\?\0": f"is XML, {EXPORT}",
    rb"(?s).{4}\x28\xb5\x2f\xfd": "is in the .zst_blocks format, which is not zstd and "
    "is not read. Get the month's .zst file from github.com/ArthurHeitmann/"
    "arctic_shift, or convert this one to JSON Lines with that project's scripts.",
    rb"(?s).{8}DUCK.\0": f"is a DuckDB database, {EXPORT}",
    rb"SQLite format 3\0": f"is a SQLite database, {EXPORT}",
    rb"\x80[\x02-\x05]": f"is a Python pickle, {EXPORT}",
    rb"ARROW1\0|FEA1\0": f"is an Arrow or Feather file, {EXPORT}",
    rb"Obj\x01": f"is an Avro file, {EXPORT}",
    rb"(RD[AX]\d\n)?X\n\0\0": f"is an R data file, {EXPORT}",
    rb"<stata_dta>": f"is a Stata file, {EXPORT}",
    rb"version https://git-lfs": "is a Git LFS pointer. Run git lfs pull.",
}
BINARY = (
    "is neither text nor Parquet, nor compressed with zstd, gzip, bzip2 or xz. Export "
    "its rows as CSV or Parquet, or move it out of data/."
)
CONTROL = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")  # a tenth of random bytes


def refuse_unreadable(head: bytes) -> None:
    """Fail content that is not text, or is text of a kind that is not read."""
    for start, problem in UNREADABLE.items():
        if re.match(start, head):
            raise UserError(problem)
    head = head[:4096]
    is_wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not is_wide and len(CONTROL.findall(head)) > 1 + len(head) / 40:
        raise UserError(BINARY)
