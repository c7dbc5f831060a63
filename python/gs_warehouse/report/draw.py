"""Draws a chart with matplotlib, for the page and for a paper alike."""

import math
import textwrap
from typing import Any
from unicodedata import east_asian_width

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from gs_warehouse.report import words
from gs_warehouse.report.chart import GREY, GRID, UNRANKED, Chart, Series

WIDTH, HEIGHT = 4.8, 3.2
STYLE: Any = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handlelength": 1.4,
    "legend.handletextpad": 0.5,
    "savefig.dpi": 300,
    # Journals refuse Type 3 fonts; and text in an SVG should stay text.
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
}


def draw(chart: Chart, title: str = "") -> Figure:
    """Call this, and save the figure, with STYLE in force."""
    figure = Figure(figsize=(WIDTH, HEIGHT), layout="constrained")
    {"heat": _heat, "map": _map}.get(chart.mark, _series)(chart, figure, figure.gca())
    if title:
        title = _wrap(title, _letters(WIDTH) * 8 // 9, 4)
        figure.suptitle(title, x=0.01, ha="left", fontsize=9)
    return figure


def places(chart: Chart, figure: Figure) -> list[list[float]]:
    """Where each drawn row is, as shares of the figure from its top left corner."""
    if chart.mark == "heat":
        xs, ys = chart.levels(chart.x), chart.levels(chart.y)
        points: Any = [
            (xs.index(row[chart.x]) + 0.5, ys.index(row[chart.y]) + 0.5)
            for row in chart.drawn
        ]
    else:
        points = np.hstack([(series.at, series.values) for series in chart.series]).T
        points = points[:, ::-1] if chart.is_sideways else points
    shares = (figure.axes[0].transData - figure.transFigure).transform(points)
    return [[round(x, 4), round(1 - y, 4)] for x, y in shares.tolist()]


def _em() -> float:
    """The size of the type, in inches."""
    return float(matplotlib.rcParams["font.size"]) / 72


def _letters(inches: float) -> int:
    return int(inches / (0.6 * _em()))


def _wrap(text: str, letters: int, lines: int = 3) -> str:
    """Text on lines as long as so many ordinary letters."""
    wide = sum(east_asian_width(c) in "WF" or c in "MW" for c in text)
    letters = letters * len(text) // (len(text) + wide) if wide else letters
    wrapped = textwrap.wrap(" ".join(text.split()), letters)
    return "\n".join(wrapped[:lines]) + "…" * (len(wrapped) > lines)


def _series(chart: Chart, figure: Figure, axes: Axes) -> None:
    handles = [_marks(chart, series, axes) for series in chart.series]
    if chart.is_sideways:
        _lay_sideways(chart, figure, axes)
    else:
        _lay_upright(chart, axes)
    values = axes.xaxis if chart.is_sideways else axes.yaxis
    values.grid(color=GRID)
    low, high = values.get_view_interval()
    most = 6
    if chart.is_sideways:
        is_roomy = max(map(len, chart.ticks.values())) < 24 and 0.05 < high - low < 1000
        most = 5 if is_roomy else 3
    locator = MaxNLocator(most, steps=[1, 2, 5, 10])
    values.set_major_locator(locator)
    scale, unit = (100, "%") if chart.is_percent else (1, "")
    first, second, *_ = locator.tick_values(low, high)
    form = f"z,.{max(0, words.decimals(scale * (second - first)) - 1)}f"
    values.set_major_formatter(lambda at, _: words.number(at * scale, form) + unit)
    if chart.has_legend:
        _legend(figure, handles, [series.name for series in chart.series])


def _marks(chart: Chart, series: Series, axes: Axes) -> Any:
    """Draw one series, and return what stands for it in the legend."""
    colour, at, values = series.colour, series.at, series.values
    if chart.mark == "bars":
        bars = axes.barh if chart.is_sideways else axes.bar
        return bars(at, values, chart.bar_width, color=colour)[0]
    intervals = np.reshape(series.intervals, (-1, 3)).T
    if chart.mark == "line":
        axes.fill_between(*intervals, color=colour, alpha=0.15, linewidth=0)
    else:
        whiskers = axes.hlines if chart.is_sideways else axes.vlines
        whiskers(*intervals, color=colour, linewidth=1)
    (line,) = axes.plot(
        *((values, at) if chart.is_sideways else (at, values)),
        "o" if chart.mark == "dots" else "o-",
        color=colour,
        markersize=1.5 if chart.mark == "line" else 4,
        linewidth=1.2,
    )
    return line


def _lay_upright(chart: Chart, axes: Axes) -> None:
    if chart.reference is not None:
        axes.axhline(chart.reference, color=GREY, linewidth=0.8)
    if chart.ticks:
        axes.set_xticks(list(chart.ticks), list(chart.ticks.values()))
    elif all(isinstance(row[chart.x], int) for row in chart.drawn):
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    axes.set(xlim=chart.x_range, ylim=chart.y_range)
    axes.set_xlabel(_wrap(chart.x_label, _letters(WIDTH - 0.6)))
    axes.set_ylabel(_wrap(chart.y_label, _letters(HEIGHT - 0.5)))


def _lay_sideways(chart: Chart, figure: Figure, axes: Axes) -> None:
    if chart.reference is not None:
        axes.axvline(chart.reference, color=GREY, linewidth=0.8)
    names = [_wrap(name, _letters(0.42 * WIDTH), 2) for name in chart.ticks.values()]
    axes.set_yticks(list(chart.ticks), names)
    axes.set(xlim=chart.y_range, ylim=(len(names) - 0.4, -0.6))
    axes.set_xlabel(_wrap(chart.y_label, _letters(0.56 * WIDTH)))
    lines = 2.8 if any("\n" in name for name in names) else 1.5
    ems = max(lines * len(names), 0.9 * len(chart.drawn), 12)
    figure.set_figheight(min(40, 0.8 + ems * _em()))


def _legend(figure: Figure, handles: list[Any], names: list[str]) -> None:
    room = _letters(WIDTH)
    names = [_wrap(name, room - 12, 2) for name in names]
    if sum(len(name) + 5 for name in names) <= room:
        columns = len(names)
    else:
        columns = 2 if 2 * (max(map(len, names)) + 4) <= room else 1
    figure.legend(handles, names, loc="outside lower center", ncols=columns)
    lines = math.ceil(len(names) / columns) + "".join(names).count("\n")
    figure.set_figheight(figure.get_figheight() + 1.5 * lines * _em())


def _colour_map(chart: Chart) -> LinearSegmentedColormap:
    return LinearSegmentedColormap.from_list("", list(chart.colours))


def _heat(chart: Chart, figure: Figure, axes: Axes) -> None:
    xs, ys, cells = chart.grid()
    values = np.array(cells, dtype=float)
    axes.pcolormesh(values, cmap=_colour_map(chart), edgecolors="white")
    is_tight = len(xs) * (max(map(len, xs)) + 1) > _letters(WIDTH - 0.8)
    axes.set_xticks(np.arange(len(xs)) + 0.5, xs, rotation=90 * is_tight)
    axes.set_yticks(np.arange(len(ys)) + 0.5, ys)
    axes.set_xlabel(_wrap(chart.x_label, _letters(WIDTH - 0.6)))
    axes.set_ylabel(_wrap(chart.y_label, _letters(HEIGHT - 0.5)))
    figure.set_figheight(max(HEIGHT, 1.2 + 1.6 * len(ys) * _em()))
    size = 72 * min(_em(), (WIDTH - 0.8) / len(xs) / 4)
    for row, column in np.argwhere(~np.isnan(values)):
        text = chart.show(values[row, column])
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=size)


def _map(chart: Chart, figure: Figure, axes: Axes) -> None:
    # The unranked are drawn first, and the largest last.
    rows = sorted(reversed(chart.rows), key=lambda row: row[str(chart.by)] is not None)
    x, y, colour, users = (
        np.array([row[name] for row in rows], dtype=float)
        for name in (chart.x, chart.y, str(chart.by), "users")
    )
    points = axes.scatter(
        x,
        y,
        s=min(12, 4000 / len(x)) * (0.6 + 4 * np.sqrt(users / users.max())),
        c=colour,
        cmap=_colour_map(chart).with_extremes(bad=UNRANKED),
        vmin=0,
        vmax=100,
        plotnonfinite=True,
        linewidths=0,
        rasterized=len(x) > 5000,
    )
    axes.set(aspect="equal")
    axes.set_axis_off()
    label = "Community GS-score percentile (100 specialist)"
    figure.colorbar(points, label=label, shrink=0.9)
    if np.isnan(colour).any():
        grey = Line2D([], [], color=UNRANKED, marker="o", linestyle="")
        _legend(figure, [grey], ["Too few scored users to rank"])
