"""The account of a dump's records: each is landed, skipped or rejected."""

from collections import Counter
from collections.abc import Iterable
from typing import SupportsInt

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.errors import UserError

MAX_STORED_REJECTS = 1000
MAX_NAME_BYTES = 1000
HOPELESS_REJECTS = 100_000

Rule = tuple[pa.Array, str]  # the rows that break it, and the reason


class Tally:
    """Counts records, and keeps the line and reason of the first rejects."""

    def __init__(self) -> None:
        self.landed = 0
        self.skips: Counter[str] = Counter()
        self.rejected = 0
        self.rejects: list[tuple[int, str]] = []

    @property
    def records(self) -> int:
        return self.landed + self.skips.total() + self.rejected

    def skip(self, reason: str, records: SupportsInt) -> None:
        """Count records that a rule leaves out."""
        if records:
            self.skips[reason] += int(records)

    def reject(self, lines: Iterable[int], reason: str) -> None:
        """Count a rejected record at each line."""
        found = [(int(line), reason) for line in lines]
        self.rejected += len(found)
        self.rejects += found
        if len(self.rejects) > 2 * MAX_STORED_REJECTS:
            self.rejects = self.first_rejects()
        if self.rejected > max(HOPELESS_REJECTS, self.landed + self.skips.total()):
            self.check()

    def first_rejects(self) -> list[tuple[int, str]]:
        """The rejects to store, in order of line."""
        return sorted(self.rejects)[:MAX_STORED_REJECTS]

    def sift(self, rows: pa.Table, rules: Iterable[Rule] = ()) -> pa.Table:
        """The rows with both names that break no rule. The others are rejected."""
        checks = []
        for column, word in (("user_name", "user"), ("community", "community")):
            size = np.asarray(pc.binary_length(rows[column]))  # NaN for null
            long = f"{word} name of over {MAX_NAME_BYTES} bytes"
            checks += [(~(size > 0), f"no {word}"), (size > MAX_NAME_BYTES, long)]
        checks += [(np.asarray(mask), reason) for mask, reason in rules]
        keep = np.ones(len(rows), bool)
        for mask, reason in checks:
            if (broken := keep & mask).any():
                self.reject(np.asarray(rows["line"])[broken], reason)
                keep &= ~broken
        return rows if keep.all() else rows.filter(keep)

    def check(self) -> None:
        """Fail a dump that is mostly rejects."""
        records = self.records
        if self.rejected > max(100, records / 100) or 0 < records == self.rejected:
            line, reason = min(self.rejects)
            raise UserError(
                f"has too many bad records: {self.rejected:,} of the {records:,} read, "
                f"the first at line {line} ({reason}). Mend it or download it again."
            )
