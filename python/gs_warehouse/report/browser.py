"""Draws a chart with plotly.js: the arguments of `Plotly.newPlot`."""

from functools import partial
from html import escape
from typing import Any

from gs_warehouse.report import words
from gs_warehouse.report.chart import GREY, GRID, INK, Chart, Series
from gs_warehouse.report.source import Row

Json = dict[str, Any]

# plotly.js reads tags and entities in every label, but not &quot;.
_text = partial(escape, quote=False)


def plot(chart: Chart) -> Json:
    along = _axis(chart.x_label, chart.x_range) | {"showgrid": False, "showline": True}
    across = _axis(chart.y_label, chart.y_range)
    layout: Json = {
        "height": 350,
        "margin": {"l": 10, "r": 16, "t": 10, "b": 10},
        "font": {"family": "system-ui, sans-serif", "size": 12, "color": INK},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
        "hoverlabel": {"bgcolor": "white", "align": "left"},
        "hovermode": "closest",
        "barmode": "overlay",
        "dragmode": False,
    }
    if chart.mark == "heat":
        axes = {"type": "category", "showgrid": False, "showline": False}
        layout |= {"xaxis": along | axes, "yaxis": across | axes}
        return {"data": [_heat(chart)], "layout": layout}
    if chart.is_percent:
        across["tickformat"] = ".1~%"
    if chart.ticks:
        along["tickvals"] = list(chart.ticks)
        along["ticktext"] = list(map(_text, chart.ticks.values()))
    if chart.is_sideways:
        along |= {"range": [len(chart.ticks) - 0.4, -0.6], "showline": False}
        layout["height"] = max(layout["height"], 60 + 24 * len(chart.ticks))
    elif chart.mark == "bars":
        places = [at for series in chart.series for at in series.at]
        along["range"] = [min(places) - 0.6, max(places) + 0.6]
    x, y = ("y", "x") if chart.is_sideways else ("x", "y")
    layout |= {f"{x}axis": along, f"{y}axis": across}
    layout["showlegend"] = chart.by not in (None, chart.x)
    if chart.reference is not None:
        ends = {
            f"{x}0": 0,
            f"{x}1": 1,
            f"{y}0": chart.reference,
            f"{y}1": chart.reference,
        }
        line = {"color": GREY, "width": 1}
        layout["shapes"] = [{"type": "line", f"{x}ref": "paper", "line": line, **ends}]
    bands = [_band(series) for series in chart.series if chart.mark == "line"]
    marks = [_marks(chart, series, x, y) for series in chart.series]
    return {"data": bands + marks, "layout": layout}


def _axis(label: str, limits: tuple[float, float] | None) -> Json:
    return {
        "title": {"text": _text(label), "standoff": 10, "font": {"size": 12}},
        "range": limits,
        "automargin": True,
        "fixedrange": True,
        "zeroline": False,
        "gridcolor": GRID,
        "linecolor": GREY,
        "ticklabelstandoff": 5,
    }


def _band(series: Series) -> Json:
    outline = [(at, low) for at, low, _ in series.intervals]
    outline += [(at, high) for at, _, high in reversed(series.intervals)]
    return {
        "x": [at for at, _ in outline],
        "y": [value for _, value in outline],
        "mode": "none",
        "fill": "toself",
        "fillcolor": series.colour + "20",
        "hoverinfo": "skip",
        "legendgroup": series.name,
        "showlegend": False,
    }


def _marks(chart: Chart, series: Series, x: str, y: str) -> Json:
    trace: Json = {
        x: series.at,
        y: series.values,
        "name": _text(series.name),
        "legendgroup": series.name,
        "hovertext": [_hover(chart, row) for row in series.rows],
        "hoverinfo": "text",
        "marker": {"color": series.colour},
    }
    if chart.mark == "bars":
        orientation = "h" if chart.is_sideways else "v"
        bars = {"type": "bar", "orientation": orientation, "width": chart.bar_width}
        return trace | bars
    trace["mode"] = "markers" if chart.mark == "dots" else "lines+markers"
    trace["marker"]["size"] = {"line": 4, "points": 7, "dots": 9}[chart.mark]
    if chart.mark != "line":
        above, below = (
            [
                None if row.get(end) is None else abs(row[end] - row[chart.y])
                for row in series.rows
            ]
            for end in ("ci_high", "ci_low")
        )
        whiskers = {"width": 0, "thickness": 1.5, "color": series.colour}
        trace[f"error_{y}"] = {"array": above, "arrayminus": below, **whiskers}
    return trace


def _hover(chart: Chart, row: Row) -> str:
    names = dict.fromkeys(filter(None, (chart.by, chart.x)))
    lines = [f"{words.plain(name)}: {words.cell(row[name])}" for name in names]
    lines.append(f"{chart.y_label}: {chart.show(row[chart.y])}")
    if row.get("ci_low") is not None:
        low, high = chart.show(row["ci_low"]), chart.show(row["ci_high"])
        lines.append(f"95% interval: {low} to {high}")
    if "n" in row:
        lines.append(f"n = {row['n']:,}")
    return "<br>".join(map(_text, lines))


def _heat(chart: Chart) -> Json:
    xs, ys, cells = chart.grid()
    return {
        "type": "heatmap",
        "x": xs,
        "y": ys,
        "z": cells,
        "text": [["" if v is None else chart.show(v) for v in row] for row in cells],
        "texttemplate": "%{text}",
        "textfont": {"color": INK, "size": 13},
        "colorscale": list(enumerate(chart.colours)),
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 3,
        "ygap": 3,
    }
