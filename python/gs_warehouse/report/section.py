"""A part of the report: a heading, its text and its charts."""

from dataclasses import dataclass, field

from gs_warehouse.report.chart import Chart


@dataclass
class Section:
    """`key` is the analysis in `analysis_status`, if it has a row there.

    `paper` is what the paper found, and `found` what this data shows beside the
    verdicts. `notes` are further paragraphs. Charts without data are dropped. If none
    is left, the section is listed as not computed, for the reason in `analysis_status`
    or else for `if_empty`. A section of text alone has no `if_empty`.
    """

    key: str
    title: str
    text: str
    charts: list[Chart] = field(default_factory=list)
    paper: str = ""
    found: str = ""
    notes: list[str] = field(default_factory=list)
    if_empty: str = "There is too little data to draw."

    def __post_init__(self) -> None:
        self.charts = [chart for chart in self.charts if chart.drawn]
