"""A chart's values in words. The page shows them as a table and as tooltips."""

from collections.abc import Callable

from gs_warehouse.report import words
from gs_warehouse.report.chart import Chart, level
from gs_warehouse.report.source import Row


def table(chart: Chart) -> list[dict[str, str]]:
    """For each row that is drawn, its cells by heading."""
    return [_cells(chart, row) for row in chart.drawn]


def _cells(chart: Chart, row: Row) -> dict[str, str]:
    place: Callable[..., str] = level if chart.mark == "heat" else words.cell
    value = place if chart.mark == "heat" else chart.show
    cells = {}
    if chart.has_legend:
        cells[words.plain(str(chart.by))] = row[str(chart.by)]
    cells[chart.x_label] = place(row[chart.x])
    cells[chart.y_label] = value(row[chart.y])
    if chart.has_intervals:
        ends = row["ci_low"], row["ci_high"]
        interval = words.MISSING if None in ends else " to ".join(map(value, ends))
        cells["95% interval"] = interval
    for column, heading in chart.details.items():
        show = words.percent if column in chart.shares else words.cell
        cells[heading] = show(row[column])
    return cells
