"""The `findings` table in plain words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gs_warehouse.report import words
from gs_warehouse.report.chart import GREY, ORANGE, SLATE, Chart
from gs_warehouse.report.groups import by_percentile, deciles
from gs_warehouse.report.section import Section
from gs_warehouse.report.source import Row, Source

# A segment's value may be someone's name or address, unless many users share it.
FEWEST_IN_SEGMENT = 20
ESTIMATES = {
    "raw": "Raw",
    "adjusted": "Adjusted",
    "concentration": "Also for concentration",
}


class Wording(NamedTuple):
    """{s} and {g} stand for the specialists' and the generalists' mean.

    `alike` is whom the adjusted gap compares; empty if the claim compares no users.
    """

    comparison: str
    alike: str
    unit: str
    gap: str = "Specialists minus generalists"
    estimates: Mapping[str, str] = ESTIMATES


HISTORY = "users alike in activity, recency and tenure"
WORDINGS = {
    "community_retention": Wording(
        "Specialists kept {s} of the communities they joined throughout, and "
        "generalists {g}.",
        HISTORY,
        "joined communities",
    ),
    "platform_retention": Wording(
        "{s} of specialists were still active at the end, and {g} of generalists.",
        HISTORY,
        "users",
    ),
    "exceptional_comments": Wording(
        "{s} of specialists' replies outscored their parent, and {g} of generalists'.",
        "replies alike in the author's activity, the parent's score and the delay",
        "replies",
    ),
    "parent_universe": Wording(
        "The users that specialists replied to score {s} as a group, against {g} for "
        "generalists; lower is more diverse.",
        "users alike in activity and in how many they replied to",
        "users",
    ),
    "predictability": Wording(
        "Ten guesses by centre of mass had a mean average precision of {s} for "
        "specialists and {g} for generalists.",
        "users alike in activity",
        "users",
    ),
    "matches_collaborative_filtering": Wording(
        "It matches if it is clearly above 90% of collaborative filtering's precision.",
        "",
        "users",
        "Centre of mass minus collaborative filtering",
        {"raw": "Against all of it", "adjusted": "Against 90% of it"},
    ),
    "community_stability": Wording(
        "In the last whole month, communities that began as specialist scored {s}, "
        "and those that began as generalist {g}.",
        "users who had no score in the first month",
        "communities",
    ),
}
# For the workspace's outcomes, and for any claim that has no wording above.
OWN = Wording(
    "It averages {s} for specialists and {g} for generalists.",
    "users alike in activity",
    "users",
)


@dataclass
class Finding:
    row: Row
    segments: list["Finding"]
    small_segments: int = 0
    warning: str = ""

    @property
    def is_claim(self) -> bool:
        """Whether it is the paper's, and not an outcome of the workspace."""
        return bool(self.row["statement"])

    @property
    def is_tested(self) -> bool:
        return bool(self.row["is_tested"])

    @property
    def verdict(self) -> str:
        return str(self.row["verdict"]) if self.is_tested else "not tested"

    @property
    def analysis(self) -> str:
        """Its name in `analysis_status`."""
        return str(self.row["analysis"])

    @property
    def wording(self) -> Wording:
        return WORDINGS.get(self.row["claim"], OWN)

    @property
    def title(self) -> str:
        return str(self.row["statement"] or self.row["claim"].removeprefix("own:"))

    @property
    def heading(self) -> str:
        return self.title if self.is_claim else self.name

    @property
    def name(self) -> str:
        return f"{'Claim' if self.is_claim else 'Your outcome'}: {self.title}"

    @property
    def key(self) -> str:
        if not self.is_claim:
            return f"effect-outcome-{self.title}"
        return "effect-" + str(self.row["claim"]).replace("_", "-")

    @cached_property
    def estimates(self) -> dict[str, Row]:
        """Each estimate that has an interval."""
        return {
            kind: {
                "estimate": label,
                "effect": self.row[f"{kind}_effect"],
                "ci_low": self.row[f"{kind}_low"],
                "ci_high": self.row[f"{kind}_high"],
            }
            for kind, label in self.wording.estimates.items()
            if self.row[f"{kind}_low"] is not None
        }

    @property
    def main(self) -> Row:
        """The estimate that the verdict rests on, or else the only one."""
        return self.estimates.get("adjusted") or next(iter(self.estimates.values()))

    @cached_property
    def places(self) -> int:
        """Decimals to show: enough for the width of the interval."""
        first, *_ = self.estimates.values()
        width = first["ci_high"] - first["ci_low"]
        return max(1, words.decimals(width * (100 if self.row["is_rate"] else 1)))

    def gap(self, value: float) -> str:
        scaled = value * (100 if self.row["is_rate"] else 1)
        return words.fixed(scaled, self.places, "+")

    def interval(self, estimate: Row) -> str:
        return f"{self.gap(estimate['ci_low'])} to {self.gap(estimate['ci_high'])}"

    @property
    def size(self) -> str:
        size = f"{self.row['n']:,} {self.wording.unit}"
        if self.wording.unit not in ("users", "communities"):
            size += f" of {self.row['users']:,} users"
        return size

    @property
    def summary(self) -> str:
        """What to say beside the claim's figures."""
        row, wording = self.row, self.wording
        if not self.is_tested or not self.estimates:
            return str(row["reason"])
        if wording.alike and "adjusted" in self.estimates:
            net = ", beyond its baseline," * bool(row["baseline"])
            gap = f"The adjusted gap{net} is {self._stated(self.main)}."
            return words.sentences(gap, "The figures are unadjusted.", row["note"])
        gap = f"{wording.gap} is {self._stated(self.estimates['raw'])}."
        return words.sentences(gap, *self.sentences[:1], row["note"])

    def _stated(self, estimate: Row) -> str:
        return f"{self._amount(estimate['effect'])} ({self.interval(estimate)})"

    def _amount(self, value: float) -> str:
        return self.gap(value) + " points" * bool(self.row["is_rate"])

    @property
    def sentences(self) -> list[str]:
        row = self.row
        if not self.estimates:
            return [row["reason"]]
        form = f",.{self.places}{'%' if row['is_rate'] else 'f'}"
        specialists, generalists = (
            words.number(row[mean], form)
            for mean in ("specialist_mean", "generalist_mean")
        )
        text = [self.wording.comparison.format(s=specialists, g=generalists)]
        adjusted = self.estimates.get("adjusted")
        if adjusted and self.wording.alike:
            gap = f"Among {self.wording.alike}, the gap is "
            gap += self._amount(adjusted["effect"])
            if row["baseline"]:
                gap += f" beyond a baseline: {row['baseline'].removesuffix('.')}"
            text.append(f"{gap}.")
        if row["reason"]:
            text.append(row["reason"])
        elif (further := self.estimates.get("concentration")) and adjusted:
            side = _side(further)
            outcome = "remains" if side == _side(adjusted) else "reverses"
            text.append(
                "With concentration held equal too, "
                + (f"the gap {outcome}." if side else "the interval includes zero.")
            )
        if row["replicates_agree"] is not None and adjusted:
            ends = (self.gap(row[f"replicate_{end}"]) for end in ("lowest", "highest"))
            verdict = "holds" if row["replicates_agree"] else "changes"
            span = " to ".join(dict.fromkeys(ends))
            text.append(
                f"Over training seeds the gap is {span}, and the verdict {verdict}."
            )
        return [*text, row["note"]] if row["note"] else text

    def position(self, value: float) -> float:
        """Where a value lies in the span of zero and the intervals, in percent."""
        ends = [
            e[end] for e in self.estimates.values() for end in ("ci_low", "ci_high")
        ]
        low, high = min(0, *ends), max(0, *ends)
        return round(4 + 92 * (value - low) / (high - low or 1), 2)

    def chart(self) -> Chart:
        rows = [
            {"users": "All" if f is self else f.segment, **estimate, "n": f.row["n"]}
            for f in (self, *self.segments)
            for estimate in f.estimates.values()
        ]
        return Chart(
            self.key,
            f"{self.name}. Verdict: {self.verdict}",
            "dots",
            rows,
            "users" if self.segments else "estimate",
            "effect",
            "",
            self.wording.gap + " (points)" * bool(self.row["is_rate"]),
            by="estimate" if self.segments else None,
            colours=(GREY, SLATE, ORANGE) if self.segments else (SLATE,),
            is_percent=self.row["is_rate"],
            reference=0,
        )

    @property
    def segment(self) -> str:
        return f"{self.row['segment']}: {self.row['segment_value']}"


def read_findings(source: Source) -> list[Finding]:
    """The paper's claims, those that could be tested first, then the workspace's."""
    rows = source.select(
        "findings",
        rest="order by statement is null, not is_tested, "
        f"list_position({list(WORDINGS)}, claim), claim, segment, segment_value",
    )
    findings = {r["claim"]: Finding(r, []) for r in rows if r["segment"] == "all"}
    for row in rows:
        if row["segment"] == "all":
            continue
        if row["users"] >= FEWEST_IN_SEGMENT:
            findings[row["claim"]].segments.append(Finding(row, []))
        else:
            findings[row["claim"]].small_segments += 1
    for finding in findings.values():
        finding.warning = source.warning(finding.analysis)
    return list(findings.values())


def own_outcomes(source: Source) -> Section | None:
    if "own_outcomes" not in source.statuses:
        return None
    outcomes: dict[str, list[Row]] = {}
    for row in deciles(
        source,
        "outcome_rates",
        "substr(claim, 5) as outcome, is_rate, estimate",
        "and claim like 'own:%' and segment = 'all'",
    ):
        outcomes.setdefault(row["outcome"], []).append(row)
    period = "before the cutoff" if source.facts["cutoff"] else "the whole period"
    return Section(
        "own_outcomes",
        "Your own outcomes",
        f"The workspace's outcomes, unadjusted, by users' scores from {period}.",
        [
            by_percentile(
                f"outcome-{name}",
                name,
                rows,
                "estimate",
                "Share of users" if rows[0]["is_rate"] else "Mean",
                is_percent=rows[0]["is_rate"],
            )
            for name, rows in sorted(outcomes.items())
        ],
    )


def _side(estimate: Row) -> int:
    return int(estimate["ci_low"] > 0) - int(estimate["ci_high"] < 0)
