"""A section for each kind of question that users bring, and the methods paragraph."""

from collections.abc import Iterator

from gs_warehouse.report import words
from gs_warehouse.report.chart import BLUE, GREY, PALETTE, Chart
from gs_warehouse.report.groups import INTERVAL
from gs_warehouse.report.section import Section
from gs_warehouse.report.source import Row, Source
from gs_warehouse.warehouse.methods import methods as write_methods

MOST_STUDIES = 5
MOST_COHORTS = len(PALETTE)
FEWEST_USERS = 20
OUTCOMES = {
    "corrected_score": "Corrected score",
    "actions": "Actions in a window",
    "active": "Share who are active",
}
COVARIATES = {"centre": "Centre of mass", "last_actions": "Latest actions"}


def event_studies(source: Source) -> Section | None:
    if "event_studies" not in source.statuses:
        return None
    studies = source.select("event_studies", rest="order by matched desc, study")
    shown = studies[:MOST_STUDIES]
    effects = source.select("event_effects")
    trends = source.select(
        "event_trends",
        "study, outcome, window_number, effect, low as ci_low, high as ci_high, "
        "treated",
        f"and treated >= {FEWEST_USERS} order by all",
    )
    balance = source.select("event_balance", rest="order by covariate")
    return Section(
        "event_studies",
        "Event studies",
        "Each person is compared with controls who were like them before their event. "
        "The figures follow the gap between the two, against what it was in the "
        "windows that they were matched on. A rise in the score is a narrowing. "
        + f"These are the {len(shown)} largest of {len(studies)} studies."
        * (shown != studies),
        [chart for study in shown for chart in _charts(study, trends, balance)],
        notes=[text for study in shown for text in _study_found(study, effects)],
        if_empty="",
    )


def _charts(study: Row, trends: list[Row], balance: list[Row]) -> Iterator[Chart]:
    name = study["study"]
    for outcome, title in OUTCOMES.items():
        yield Chart(
            f"event-{name}-{outcome}",
            f"{name}: {title.lower()}",
            "points",
            [r for r in trends if (r["study"], r["outcome"]) == (name, outcome)],
            "window_number",
            "effect",
            f"Windows of {words.count(study['window_days'], 'day')} from the event",
            "People minus controls",
            is_percent=outcome == "active",
            reference=0,
            details={"treated": "People"},
        )
    stages = {"unmatched_difference": "Before matching", "difference": "Matched"}
    yield Chart(
        f"event-{name}-balance",
        f"{name}: how alike the groups were",
        "dots",
        [
            {
                "covariate": COVARIATES.get(row["covariate"])
                or words.plain(row["covariate"]),
                "stage": stage,
                "difference": row[column],
            }
            for row in balance
            if row["study"] == name and study["matched"] >= FEWEST_USERS
            for column, stage in stages.items()
        ],
        "covariate",
        "difference",
        "Matched on",
        "Difference, in standard deviations",
        by="stage",
        colours=(GREY, BLUE),
        reference=0,
    )


def _study_found(study: Row, effects: list[Row]) -> Iterator[str]:
    yield (
        f"{study['study']}: {study['matched']:,} of {study['people']:,} people were "
        f"matched. Of those, {study['left_after']:,} left and {study['fell_below']:,} "
        "fell below the minimums for a score; as many controls would give "
        f"{study['control_left_after']:,.0f} and {study['control_fell_below']:,.0f}."
    )
    own = {row["outcome"]: row for row in effects if row["study"] == study["study"]}
    for outcome, title in OUTCOMES.items():
        row, size = own[outcome], ""
        if row["low"] is not None and row["treated"] >= FEWEST_USERS:
            scale, unit = (100, " points") if outcome == "active" else (1, "")
            places = words.decimals(scale * (row["high"] - row["low"]))
            effect, low, high = (
                words.fixed(scale * row[end], places, "+")
                for end in ("effect", "low", "high")
            )
            size = f", {effect}{unit} ({low} to {high})"
        yield words.sentences(f"{title}: {row['verdict']}{size}.", row["reason"])


def trajectories(source: Source) -> Section:
    rows = source.select(
        "trajectories",
        "cohort, tenure_months, change, low as ci_low, high as ci_high, users",
        f"and users >= {FEWEST_USERS} qualify count(*) over (partition by cohort) > 1 "
        "order by all",
    )
    sizes = {row["cohort"]: row["users"] for row in rows if not row["tenure_months"]}
    largest = sorted(sizes.keys() - {"all"}, key=lambda name: (-sizes[name], name))

    def chart(key: str, title: str, cohorts: list[str], by: str | None) -> Chart:
        return Chart(
            key,
            title,
            "points",
            [row for row in rows if row["cohort"] in cohorts],
            "tenure_months",
            "change",
            "Months since the first action",
            "Change in corrected score",
            by=by,
            colours=PALETTE,
            reference=0,
            details={"users": "Users"},
        )

    return Section(
        "trajectories",
        "Scores by tenure",
        "Each user's monthly corrected score, against that of their own first three "
        "months, so who leaves cannot pose as change. A rise is a narrowing.",
        [
            chart("tenure", "All who arrived during the data", ["all"], None),
            chart(
                "tenure-cohorts",
                "The largest cohorts",
                largest[:MOST_COHORTS],
                "cohort",
            ),
        ],
        if_empty=f"Fewer than {FEWEST_USERS} users can be followed from their arrival.",
    )


def contexts(source: Source) -> Section | None:
    if "contexts" not in source.statuses:
        return None
    rows = source.select(
        "context_differences",
        f"context || ' minus ' || baseline as contexts, difference, {INTERVAL}, users",
        "order by users desc, contexts limit 15",
    )
    return Section(
        "contexts",
        "Contexts",
        "The corrected scores of the same users in two contexts. Above zero, their "
        "activity in the first is narrower.",
        [
            Chart(
                "contexts",
                "Differences between contexts",
                "dots",
                rows,
                "contexts",
                "difference",
                "Contexts",
                "Difference in corrected score",
                reference=0,
                details={"users": "Users"},
            )
        ],
    )


def methods(source: Source) -> Section | None:
    if source.problem("scores"):
        return None
    written = write_methods(source.connection, source.platform)
    return Section(
        "methods", "Methods", written.paragraph, notes=written.references, if_empty=""
    )
