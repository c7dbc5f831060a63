"""A figure described as data. draw.py draws it, and table.py puts it in words."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import cycle
from typing import Any, Literal, NamedTuple

from gs_warehouse.report import words
from gs_warehouse.report.source import Row

BLUE, ORANGE = "#2166ac", "#d2571e"
INK, SLATE, GREY, GRID = "#1c2430", "#34506e", "#8a93a0", "#e8eaee"
PALETTE = (BLUE, ORANGE, "#2a9d78", "#8e5bb5", GREY)
QUARTILES = (BLUE, "#6fb0d9", "#eeab5e", ORANGE)
# No part of the spectrum is grey, which is kept for what has no rank.
SPECTRUM = ("#2b7bd6", "#52c3dc", "#efe264", "#f59e3b", "#e8441e")
UNRANKED = "#b4b8bf"
HEAT = ("#f1f6fb", "#63a6dc")


class Series(NamedTuple):
    """One line or set of marks. `at` is each row's place on the axis of x."""

    name: str
    colour: str
    rows: list[Row]
    at: list[float]
    values: list[float]

    @property
    def intervals(self) -> list[tuple[float, float, float]]:
        """(place, low, high) of the rows that have an interval."""
        return [
            (at, row["ci_low"], row["ci_high"])
            for at, row in zip(self.at, self.rows, strict=True)
            if row.get("ci_low") is not None and row.get("ci_high") is not None
        ]


@dataclass
class Chart:
    """Column `y` of `rows` against column `x`, in a series for each value of `by`.

    Columns ci_low and ci_high are drawn as the interval: a band around a 'line', and
    whiskers on 'points' (joined) and 'dots'. Text in x lists down the side, with y
    running across. In 'heat' and 'map', y is the other axis and `by` the colour.

    The labels also head the table of values. `details` gives the headings of further
    columns for it, and `shares` names those of them that are shown as percentages.
    """

    key: str
    title: str
    mark: Literal["line", "points", "dots", "bars", "heat", "map"]
    rows: list[Row]
    x: str
    y: str
    x_label: str
    y_label: str
    by: str | None = None
    colours: Sequence[str] | Mapping[str, str] = (SLATE,)
    is_percent: bool = False
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    reference: float | None = None
    details: Mapping[str, str] = field(default_factory=dict)
    shares: Collection[str] = ()

    @cached_property
    def drawn(self) -> list[Row]:
        """The rows that have a mark, series by series."""
        if self.mark in ("heat", "map"):
            return self.rows
        return [row for series in self.series for row in series.rows]

    @cached_property
    def has_intervals(self) -> bool:
        return any(row.get("ci_low") is not None for row in self.drawn)

    @property
    def has_legend(self) -> bool:
        return self.mark != "heat" and self.by not in (None, self.x)

    @property
    def is_sideways(self) -> bool:
        return self.mark != "heat" and isinstance(self.rows[0][self.x], str)

    @cached_property
    def series(self) -> list[Series]:
        groups: dict[str, list[Row]] = {}
        for row in self.rows:
            if row[self.y] is not None:
                groups.setdefault(row[self.by] if self.by else "", []).append(row)
        colours = self.colours
        if not isinstance(colours, Mapping):
            colours = dict(zip(groups, cycle(colours)))
        # Series that share places step aside, so that their marks stay apart.
        overlap = len(set(map(self._place, self.rows))) < len(self.rows)
        step = {"bars": 0.8, "line": 0}.get(self.mark, 0.36) * overlap
        return [
            Series(
                name,
                colours[name],
                rows,
                [self._place(r) + step * ((i + 0.5) / len(groups) - 0.5) for r in rows],
                [row[self.y] for row in rows],
            )
            for i, (name, rows) in enumerate(groups.items())
        ]

    @property
    def bar_width(self) -> float:
        return 0.76 * len(set(map(self._place, self.rows))) / len(self.rows)

    @cached_property
    def ticks(self) -> dict[float, str]:
        """The labelled places of x; empty where the library can choose them."""
        labels = {self._place(row): row[self.x] for row in self.rows}
        if self.is_sideways:
            return labels
        if isinstance(self.rows[0][self.x], date):
            first, last = int(min(labels)), int(max(labels))
            steps = (1, 2, 3, 6, 12, 24, 60, 120, 12_000)
            step = next(step for step in steps if last - first < 5 * step)
            return {
                at: words.month(date(at // 12, at % 12 + 1, 1)).replace(" ", "\n")
                for at in range(first, last + 1)
                if at % step == 0
            }
        is_few = len(labels) <= 6 and not self.x_range
        return {at: f"{at:g}" for at in labels} if is_few else {}

    def levels(self, column: str) -> list[Any]:
        """The values along one axis of a heat map."""
        values = {row[column] for row in self.rows}
        return sorted(values, key=lambda value: (value is None, value))

    def grid(self) -> tuple[list[str], list[str], list[list[float | None]]]:
        """A heat map's column labels, row labels and cells."""
        cells = {(row[self.x], row[self.y]): row[str(self.by)] for row in self.rows}
        xs, ys = self.levels(self.x), self.levels(self.y)
        values = [[cells.get((x, y)) for x in xs] for y in ys]
        return list(map(level, xs)), list(map(level, ys)), values

    def show(self, value: float | None) -> str:
        return words.percent(value) if self.is_percent else words.cell(value)

    @cached_property
    def _categories(self) -> dict[Any, int]:
        identities = dict.fromkeys(map(self._identity, self.rows))
        return {identity: place for place, identity in enumerate(identities)}

    def _identity(self, row: Row) -> Any:
        """Communities may share a label, so their rows come numbered."""
        return row.get("place", row[self.x])

    def _place(self, row: Row) -> float:
        x = row[self.x]
        if isinstance(x, str):
            return self._categories[self._identity(row)]
        return x.year * 12 + x.month - 1 if isinstance(x, date) else x


def level(value: Any) -> str:
    """A setting on the axis of a heat map. Null is one left to the trainer."""
    if value is None:
        return "default"
    return f"{value:g}" if isinstance(value, float) else str(value)
