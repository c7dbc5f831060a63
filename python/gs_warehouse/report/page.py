"""The report: one HTML file that needs nothing else."""

from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gs_warehouse.report import words
from gs_warehouse.report.contents import Contents
from gs_warehouse.report.findings import FEWEST_IN_SEGMENT
from gs_warehouse.report.inline import inline
from gs_warehouse.report.source import open_sources
from gs_warehouse.support.files import replacing
from gs_warehouse.workspace import Workspace

ASSETS = Path(__file__).parent / "assets"


def write_report(workspace: Workspace, path: Path | None = None) -> Path:
    """Write the report of a finished build, by default to its report.html."""
    with open_sources(workspace) as sources:
        platforms = [Contents(source) for source in sources]
    platforms.sort(key=lambda p: -p.facts["scored_users"])
    templates = Environment(
        loader=FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.filters |= {
        "number": words.number,
        "percent": words.percent,
        "month": words.month,
        "day": words.day,
        "counted": words.count,
        "inline": inline,
    }
    templates.globals["fewest_in_segment"] = FEWEST_IN_SEGMENT
    page = templates.get_template("page.html").render(
        platforms=platforms,
        titles={f.row["claim"]: f.heading for p in platforms for f in p.findings},
        version=version("gs-warehouse"),
        today=datetime.now(UTC).date(),
    )
    path = path or workspace.root / "report.html"
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")
    return path
