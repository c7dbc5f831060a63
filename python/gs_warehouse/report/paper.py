"""Draws charts with matplotlib, and saves each beside its data."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill

import duckdb
import matplotlib
import numpy as np
import pyarrow as pa
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gs_warehouse.report import words
from gs_warehouse.report.chart import GREY, GRID, Chart
from gs_warehouse.report.contents import Contents
from gs_warehouse.report.source import open_sources
from gs_warehouse.warehouse.spreadsheet import write_csv
from gs_warehouse.workspace import Workspace

STYLE = {
    "text.parse_math": False,
    "text.usetex": False,
    "font.size": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "legend.frameon": False,
    "savefig.dpi": 300,
    # Journals refuse Type 3 fonts; and text in an SVG should stay editable.
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
}


def write_figures(workspace: Workspace, folder: Path, formats: Sequence[str]) -> int:
    """Save every chart in a folder for its platform, and return how many there are."""
    with open_sources(workspace) as sources:
        platforms = [Contents(source) for source in sources]
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        return sum(_save(c, folder / file_name(c.platform), formats) for c in platforms)


def file_name(text: str) -> str:
    """A name that is safe on any file system, and that no other text gets."""
    name = re.sub(r"[^a-z0-9_-]+", "-", text.lower()).strip("-")[:60]
    if name == text:
        return name
    return f"{name}-{hashlib.sha256(text.encode()).hexdigest()[:8]}".lstrip("-")


def _save(contents: Contents, folder: Path, formats: Sequence[str]) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    is_synthetic = contents.facts["is_synthetic"]
    about = {"platform": contents.platform, "is_synthetic": is_synthetic}
    captions = []
    for chart, text in contents.captioned_charts():
        name = file_name(chart.key)
        figure = draw(chart, is_synthetic)
        for extension in formats:
            figure.savefig(folder / f"{name}.{extension}")
        data = pa.Table.from_pylist([about | row for row in chart.rows])
        write_csv(duckdb.from_arrow(data), folder / f"{name}.csv")
        if "ci_low" in chart.rows[0]:
            text += " Intervals are 95%."
        if is_synthetic:
            text += " The data is synthetic."
        captions.append(f"{name}\n{chart.title}. {text.strip()}\n")
    (folder / "captions.txt").write_text("\n".join(captions), encoding="utf-8")
    return len(captions)


def draw(chart: Chart, is_synthetic: bool) -> Figure:
    figure = Figure(figsize=(4.8, 3.2), layout="constrained")
    axes = figure.subplots()
    {"heat": _heat, "map": _map}.get(chart.mark, _series)(chart, axes)
    title = words.short(chart.title, 100) + (" (synthetic data)" * is_synthetic)
    figure.suptitle(fill(title, 66), x=0.01, ha="left", fontsize=9)
    return figure


def _series(chart: Chart, axes: Axes) -> None:
    sideways = chart.is_sideways
    handles = []
    for series in chart.series:
        colour, at, values = series.colour, series.at, series.values
        if chart.mark == "bars":
            bars = axes.barh if sideways else axes.bar
            handles.append(bars(at, values, chart.bar_width, color=colour)[0])
            continue
        intervals = np.reshape(series.intervals, (-1, 3)).T
        if chart.mark == "line":
            axes.fill_between(*intervals, color=colour, alpha=0.15, linewidth=0)
        else:
            (axes.hlines if sideways else axes.vlines)(*intervals, color=colour, lw=1)
        handles += axes.plot(
            *((values, at) if sideways else (at, values)),
            "o" if chart.mark == "dots" else "o-",
            color=colour,
            markersize=1.5 if chart.mark == "line" else 4,
            linewidth=1.2,
        )
    along, across = (axes.yaxis, axes.xaxis) if sideways else (axes.xaxis, axes.yaxis)
    along.set_label_text(chart.x_label)
    across.set_label_text(fill(chart.y_label, 50))
    across.grid(color=GRID)
    if chart.ticks:
        along.set_ticks(list(chart.ticks), list(chart.ticks.values()))
    across.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    if chart.is_percent:
        across.set_major_formatter(
            lambda y, _: words.number(round(y * 100, 6), "zg") + "%"
        )
    if chart.reference is not None:
        (axes.axvline if sideways else axes.axhline)(chart.reference, c=GREY, lw=0.8)
    figure = axes.get_figure(root=True)
    assert figure is not None
    if sideways:
        axes.set(xlim=chart.y_range, ylim=(len(chart.ticks) - 0.4, -0.6))
        figure.set_figheight(min(40, 1.4 + 0.17 * max(len(chart.rows), 5)))
    else:
        axes.set(xlim=chart.x_range, ylim=chart.y_range)
    if chart.by not in (None, chart.x):
        names = [series.name for series in chart.series]
        fitting = 80 // (max(map(len, names)) + 6)
        columns = len(names) if fitting >= len(names) else min(fitting, 2)
        figure.legend(handles, names, loc="outside lower center", ncols=max(1, columns))


def _colour_map(chart: Chart) -> LinearSegmentedColormap:
    return LinearSegmentedColormap.from_list("", list(chart.colours))


def _heat(chart: Chart, axes: Axes) -> None:
    xs, ys, cells = chart.grid()
    values = np.array(cells, dtype=float)
    axes.pcolormesh(values, cmap=_colour_map(chart), edgecolors="white")
    axes.set_xticks(np.arange(len(xs)) + 0.5, xs)
    axes.set_yticks(np.arange(len(ys)) + 0.5, ys)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    for row, column in np.argwhere(~np.isnan(values)):
        text = chart.show(values[row, column])
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center")


def _map(chart: Chart, axes: Axes) -> None:
    x, y, colour, users = (
        np.array([row[name] for row in reversed(chart.rows)], dtype=float)
        for name in (chart.x, chart.y, str(chart.by), "users")
    )
    points = axes.scatter(
        x,
        y,
        s=min(12, 4000 / len(x)) * (0.6 + 4 * np.sqrt(users / users.max())),
        c=colour,
        cmap=_colour_map(chart).with_extremes(bad=GRID),
        vmin=0,
        vmax=100,
        plotnonfinite=True,
        linewidths=0,
        rasterized=len(x) > 5000,
    )
    axes.set(aspect="equal")
    axes.set_axis_off()
    label = "Community GS-score percentile (100 specialist)"
    axes.figure.colorbar(points, label=label, shrink=0.9)
