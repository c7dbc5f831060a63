"""Everything that the report says of one platform."""

from gs_warehouse.report import analyses, communities, findings, health
from gs_warehouse.report.chart import Chart
from gs_warehouse.report.source import Source


class Contents:
    def __init__(self, source: Source):
        self.platform = source.platform
        self.facts = source.facts
        self.scores = source.statuses["scores"]
        self.findings = findings.read_findings(source)
        self.health = health.read_health(source)
        self.months = health.months_chart(source)
        self.map = communities.map_chart(source)
        self.map_data = communities.map_data(source, self.map.rows)

        makers = [*analyses.ANALYSES, communities.community_scores]
        if "own_outcomes" in source.statuses:
            makers.insert(0, findings.own_outcomes)
        self.sections = [make(source).with_status(source) for make in makers]
        self.sections += [
            communities.social_dimensions(source),
            health.analogies(source).with_status(source),
            health.search(source),
        ]

    def captioned_charts(self) -> list[tuple[Chart, str]]:
        """Every chart that has data, and the text that goes with it."""
        charts = [
            *((f.chart(), " ".join([*f.sentences, f.warning])) for f in self.findings),
            (self.months, ""),
            (self.map, "Communities that share users lie close together."),
            *(
                (chart, f"{section.text} {section.note or ''}")
                for section in self.sections
                for chart in section.charts
            ),
        ]
        return [(chart, text.strip()) for chart, text in charts if chart.rows]
