"""Everything that the report says of one platform."""

from collections.abc import Callable

from gs_warehouse.report import (
    analyses,
    communities,
    community_map,
    embedding,
    findings,
    health,
    studies,
    words,
)
from gs_warehouse.report.chart import Chart
from gs_warehouse.report.findings import Finding
from gs_warehouse.report.section import Section
from gs_warehouse.report.source import Source

# In the order of the page. One that gives None does not concern the workspace.
SECTIONS: tuple[Callable[[Source], Section | None], ...] = (
    findings.own_outcomes,
    studies.event_studies,
    studies.contexts,
    studies.trajectories,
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
    embedding.analogies,
    embedding.search,
    studies.methods,
)


class Contents:
    def __init__(self, source: Source) -> None:
        self.platform = source.platform
        self.slug = words.slug(source.platform)
        self.facts = source.facts
        self.scores = source.statuses["scores"]
        self.is_outdated = self.scores["build"] == "previous"
        self.warning = source.warning
        self.findings = findings.read_findings(source)
        self.health = health.read_health(source)
        self.months = health.months_chart(source)
        self.map = community_map.read_map(source)
        self.sections: list[Section] = []
        # For each reason, the titles of what was not computed because of it.
        self.missing: dict[str, list[str]] = {}
        if not self.map:
            reason = source.problem("scores") or "The build made no map."
            self._lacks(community_map.TITLE, reason)
        if not self.health["seeds"]:
            reason = source.problem("seed_stability") or health.NO_REPLICATES
            self._lacks("Dependence on the seed", reason)
        for section in filter(None, (make(source) for make in SECTIONS)):
            if_empty = "" if section.charts else section.if_empty
            if reason := source.problem(section.key) or if_empty:
                self._lacks(section.title, reason)
            else:
                self.sections.append(section)
        for finding in self.findings:
            if not finding.is_tested:
                self._lacks(finding.name, finding.row["reason"])

    def verdicts(self, section: Section) -> list[Finding]:
        """The claims of the paper that belong beside a section's figures."""
        return [
            finding
            for finding in self.findings
            if finding.is_claim and finding.analysis == section.key
        ]

    def captioned_charts(self) -> list[tuple[Chart, str]]:
        """Every chart that has data, and the text that goes with it."""
        charts = [
            *(
                (finding.chart(), words.sentences(*finding.sentences, finding.warning))
                for finding in self.findings
            ),
            (self.months, ""),
            *([(self.map.chart, self.map.text)] if self.map else []),
            *(
                (chart, self._caption(section))
                for section in self.sections
                for chart in section.charts
            ),
        ]
        return [(chart, text) for chart, text in charts if chart.rows]

    def _caption(self, section: Section) -> str:
        gaps = [finding.summary for finding in self.verdicts(section)]
        warning = self.warning(section.key)
        return words.sentences(
            section.text, *gaps, section.found, *section.notes, warning
        )

    def _lacks(self, title: str, reason: str) -> None:
        self.missing.setdefault(reason, []).append(title)
