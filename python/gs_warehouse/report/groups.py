"""Users in groups by score: tenths along an axis, quartiles as colours."""

from typing import Any

from gs_warehouse.report.chart import QUARTILES, Chart
from gs_warehouse.report.source import Row, Source

QUARTILE_NAMES = ("Q1 generalists", "Q2", "Q3", "Q4 specialists")
QUARTILE_COLOURS = dict(zip(QUARTILE_NAMES, QUARTILES, strict=True))
INTERVAL = "ci_low, ci_high"


def deciles(source: Source, table: str, columns: str, rest: str = "") -> list[Row]:
    """A mart's tenths of users by score, each at its middle percentile."""
    return source.select(
        table,
        f"score_group * 10 - 5 as percentile, {columns}, {INTERVAL}, n",
        f"and split = 'decile' {rest} order by all",
    )


def by_percentile(
    key: str,
    title: str,
    rows: list[Row],
    y: str,
    y_label: str,
    counted: str = "Users",
    **options: Any,
) -> Chart:
    """A chart of `deciles`, whose n is a number of `counted`."""
    mark: Any = "line" if "by" in options else "points"
    x_label = "GS-score percentile (0 generalist, 100 specialist)"
    options |= {"x_range": (0, 100), "details": {"n": counted}}
    return Chart(key, title, mark, rows, "percentile", y, x_label, y_label, **options)


def quartile(column: str) -> str:
    """SQL that names the quartile in a column."""
    return f"{list(QUARTILE_NAMES)}[{column}] as quartile"
