"""The sections that judge the embedding: its analogies, and the search."""

import math
from typing import Any

from gs_warehouse.report import words
from gs_warehouse.report.chart import HEAT, SLATE, Chart
from gs_warehouse.report.section import Section
from gs_warehouse.report.source import Row, Source

SEARCHED = ("alpha", "dimensions", "epochs", "negative", "sample", "trainer", "seed")
MOST_CELLS = 8
ACCURACIES = {
    "tuning_top_5": "Among the first five, tuning half",
    "tuning_top_1": "First answer, tuning half",
    "report_top_5": "Among the first five, other half",
    "report_top_1": "First answer, other half",
}


def analogies(source: Source) -> Section:
    rows = source.query("""
        with families as (
            select
                coalesce(family, 'All families') as family,
                grouping(family) as is_total,
                sum(top_1 * answered) / sum(answered) as "First answer",
                sum(top_5 * answered) / sum(answered) as "Among the first five",
                sum(answered) as n,
                sum(analogies) as analogies
            from analogy_accuracy where platform = $1
            group by rollup (analogy_accuracy.family) having n > 0
        )
        select family, measure, accuracy, n, analogies, n / analogies as coverage
        from families
        unpivot (accuracy for measure in ("First answer", "Among the first five"))
        order by is_total desc, family, measure desc
    """)
    found = ""
    if rows:
        first, five = rows[:2]
        found = (
            f"{words.percent(first['accuracy'])} at the first answer and "
            f"{words.percent(five['accuracy'])} among the first five, on the "
            f"{first['n']:,} of {first['analogies']:,} listed analogies whose "
            "communities all have vectors."
        )
    return Section(
        "analogies",
        "Analogies",
        "A sound embedding completes analogies: given one team and its city, it "
        "finds another team's city. Analogies share their pairs, so no interval is "
        "drawn. They include any that settings were tuned on.",
        [
            Chart(
                "analogies",
                "Analogies answered correctly",
                "bars",
                rows,
                "family",
                "accuracy",
                "Family",
                "Share answered correctly",
                by="measure",
                colours=[SLATE, "#8fb0d0"],
                is_percent=True,
                y_range=(0, 1.02),
                details={"n": "Analogies asked", "analogies": "Analogies listed"},
            )
        ],
        paper="72% at the first answer and 93% among the first five, on 4,392 "
        "analogies of its own, after a search.",
        found=found,
    )


def search(source: Source) -> Section:
    title = "The search for settings"
    trials = source.has_table("tuning_trials") and source.select(
        "tuning_trials",
        rest="and is_latest order by tuning_top_5 desc, tuning_top_1 desc, trainer, "
        "dimensions, epochs, alpha, negative, sample, seed",
    )
    if not trials:
        reason = "`gs-warehouse tune` has not been run on this data."
        return Section("search", title, "", if_empty=reason)
    # Trials that an earlier release stored have no such column.
    tried, trials = trials, [trial for trial in trials if not trial.get("problem")]
    if not trials:
        return Section("search", title, "", if_empty="No trial gave usable vectors.")
    failed = len(tried) - len(trials)
    best = trials[0]
    measure = best["measure"].replace("heldout_pairs", "held-out pairs")
    varied = [name for name in SEARCHED if len({t[name] for t in trials}) > 1]
    x, y, *_ = dict.fromkeys([*varied, *SEARCHED])
    cells: dict[tuple[Any, Any], Row] = {}
    for at, trial in zip(
        zip(_levels(trials, x), _levels(trials, y), strict=True), trials, strict=True
    ):
        scores = {k: v for k, v in trial.items() if k.startswith(("tuning", "report"))}
        cells.setdefault(at, {x: at[0], y: at[1], **scores})
    winner = ", ".join(f"{k} {best[k]}" for k in SEARCHED if best[k] is not None)
    return Section(
        "search",
        title,
        f"Each cell shows its best trial, on the half of the {measure} that is used "
        f"for tuning. The best of {len(trials):,} trials has {winner}. On "
        f"{best['report_n']:,} {measure} that it was not tuned on, it scores "
        f"{words.percent(best['report_top_1'])} at the first answer and "
        f"{words.percent(best['report_top_5'])} among the first five. The rest of "
        "this report uses the settings of the build."
        + f" Left out for unusable vectors: {words.count(failed, 'trial')}."
        * bool(failed),
        [
            Chart(
                "search",
                f"Top-5 accuracy on {measure}",
                "heat",
                list(cells.values()),
                x,
                y,
                _axis(trials, x),
                _axis(trials, y),
                by="tuning_top_5",
                colours=HEAT,
                is_percent=True,
                details=ACCURACIES,
                shares=ACCURACIES,
            )
        ],
    )


def _is_rounded(trials: list[Row], name: str) -> bool:
    """A random budget draws a new learning rate for every trial."""
    return name == "alpha" and len({trial[name] for trial in trials}) > MOST_CELLS


def _axis(trials: list[Row], name: str) -> str:
    label = {"alpha": "Learning rate (alpha)"}.get(name, words.plain(name))
    return label + (", to the nearest power of 2" if _is_rounded(trials, name) else "")


def _levels(trials: list[Row], name: str) -> list[Any]:
    """Each trial's cell along one axis. Null is a setting left to the trainer."""
    values = [trial[name] for trial in trials]
    if _is_rounded(trials, name):
        values = [value and 2.0 ** round(math.log2(value)) for value in values]
    return values
