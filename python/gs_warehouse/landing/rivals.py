"""Checks that headers which could be the same column tell the same story."""

import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.landing.columns import disagreement, simplify

DAY = 86400


class Names:
    """Two columns agree if each value of one goes with one value of the other."""

    def __init__(self, column: str, chosen: str, rival: str) -> None:
        self.error = disagreement(column, chosen, rival)
        self.pairs: list[pa.Table] = []
        self.checked = 0

    def add(self, chosen: pa.Array, rival: pa.Array) -> None:
        rows = pa.table({"chosen": chosen, "rival": rival}).filter(rival.is_valid())
        if rows["chosen"].null_count:
            raise self.error
        self.pairs.append(_distinct(rows))
        if sum(map(len, self.pairs)) > 2 * self.checked:
            self.check()

    def check(self) -> None:
        pairs = _distinct(pa.concat_tables(self.pairs))
        if any(len(column.unique()) < len(pairs) for column in pairs.columns):
            raise self.error
        self.pairs, self.checked = [pairs], len(pairs)


def _distinct(rows: pa.Table) -> pa.Table:
    return rows.group_by(rows.column_names, use_threads=False).aggregate([])


def check_times(times: pa.Array, others: pa.Array, chosen: str, rival: str) -> None:
    """Two times agree if they are as near as a local date, or a month, is to a time."""
    slack = 33 * DAY if simplify(rival) == "month" else 2 * DAY
    apart = pc.greater(pc.abs(pc.subtract(times, others)), slack)
    if apart.true_count or pc.and_(times.is_null(), others.is_valid()).true_count:
        raise disagreement("time", chosen, rival)
