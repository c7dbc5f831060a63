"""Everything that the report says of one platform."""

from gs_warehouse.report import analyses, communities, community_map, findings, health
from gs_warehouse.report.chart import Chart, Section
from gs_warehouse.report.source import Source

SECTIONS = (
    findings.own_outcomes,
    analyses.distribution,
    analyses.community_retention,
    analyses.platform_retention,
    analyses.exceptional_comments,
    analyses.parent_universe,
    analyses.prediction,
    communities.community_stability,
    communities.core_members,
    communities.community_scores,
    communities.social_dimensions,
    health.analogies,
    health.search,
)


class Contents:
    def __init__(self, source: Source) -> None:
        self.platform = source.platform
        self.facts = source.facts
        self.scores = source.statuses["scores"]
        self.findings = findings.read_findings(source)
        self.health = health.read_health(source)
        self.months = health.months_chart(source)
        self.map = community_map.map_chart(source)
        self.map_data = community_map.map_data(source, self.map.rows)
        self.sections = [
            make(source).with_status(source)
            for make in SECTIONS
            if make is not findings.own_outcomes or "own_outcomes" in source.statuses
        ]

    def captioned_charts(self) -> list[tuple[Chart, str]]:
        """Every chart that has data, and the text that goes with it."""
        charts = [
            *((f.chart(), " ".join([*f.sentences, f.warning])) for f in self.findings),
            (self.months, ""),
            (self.map, "Communities that share users lie close together."),
            *(
                (chart, self._caption(section))
                for section in self.sections
                for chart in section.charts
            ),
        ]
        return [(chart, text.strip()) for chart, text in charts if chart.rows]

    def _caption(self, section: Section) -> str:
        gaps = [
            finding.summary
            for finding in self.findings
            if section.paper and finding.analysis == section.key
        ]
        return " ".join(filter(None, [section.text, *gaps, section.note]))
