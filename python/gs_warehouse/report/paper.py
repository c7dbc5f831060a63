"""Saves each chart as files for a paper, beside its data."""

from collections.abc import Sequence
from pathlib import Path

import duckdb
import matplotlib
import pyarrow as pa

from gs_warehouse.report import words
from gs_warehouse.report.contents import Contents
from gs_warehouse.report.draw import STYLE, draw
from gs_warehouse.report.source import open_sources
from gs_warehouse.warehouse.spreadsheet import write_csv
from gs_warehouse.workspace import Workspace


def write_figures(workspace: Workspace, folder: Path, formats: Sequence[str]) -> int:
    """Save every chart in a folder for its platform, and return how many there are."""
    with open_sources(workspace) as sources:
        platforms = [Contents(source) for source in sources]
    with matplotlib.rc_context(STYLE):
        return sum(_save(contents, folder, formats) for contents in platforms)


def _save(contents: Contents, root: Path, formats: Sequence[str]) -> int:
    folder = root / contents.slug
    folder.mkdir(parents=True, exist_ok=True)
    is_synthetic = contents.facts["is_synthetic"]
    about = {"platform": contents.platform, "is_synthetic": is_synthetic}
    captions = []
    for chart, text in contents.captioned_charts():
        name = words.slug(chart.key)
        figure = draw(chart, chart.title + " (synthetic data)" * is_synthetic)
        for extension in formats:
            figure.savefig(folder / f"{name}.{extension}")
        data = pa.Table.from_pylist([about | row for row in chart.rows])
        write_csv(duckdb.from_arrow(data), folder / f"{name}.csv")
        caption = words.sentences(
            f"{chart.title}.",
            text,
            "Intervals are 95%." * chart.has_intervals,
            "The data is synthetic." * is_synthetic,
            "This is from before the last build, which stopped." * contents.is_outdated,
        )
        captions.append(f"{name}\n{caption}\n")
    (folder / "captions.txt").write_text("\n".join(captions), encoding="utf-8")
    for section in contents.sections:
        if section.key == "methods":
            text = "\n\n".join([section.text, *section.notes])
            (folder / "methods.txt").write_text(text + "\n", encoding="utf-8")
    return len(captions)
