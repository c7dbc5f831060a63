"""The health of the data and the embedding, its analogies, and the search."""

import json
import math
from typing import Any

from gs_warehouse.report import words
from gs_warehouse.report.chart import HEAT, ORANGE, SLATE, Chart, Section
from gs_warehouse.report.source import Row, Source

# Other settings can hold users' names (bots) or paths (vectors).
SEARCHED = ("alpha", "dimensions", "epochs", "negative", "sample", "trainer", "seed")
SETTINGS = (*SEARCHED, "min_communities", "min_actions", "min_scored_users")
MOST_CELLS = 8


def read_health(source: Source) -> dict[str, Any]:
    """Counts only: paths, and the reasons for rejects, may name users."""
    (records,) = source.select(
        "dump_files",
        "count(*) filter (status in ('loaded', 'deleted')) as files, "
        "count(*) filter (status = 'ignored') as ignored, "
        + ", ".join(
            f"coalesce(sum({name}), 0) as {name}"
            for name in ("records", "kept", "skipped", "rejected")
        ),
    )
    settings = json.loads(source.facts["vars"])
    return {
        "records": records,
        "skips": source.select(
            "skipped_records",
            "reason, sum(records) as records",
            "group by reason order by records desc, reason limit 5",
        ),
        "filters": source.select("user_filters", rest="order by step"),
        "gaps": source.select(
            "data_gaps",
            "unit, problem, sum(length) as length, min(starts_at) as starts_at",
            "group by unit, problem order by unit desc, length desc, problem",
        ),
        "embeddings": source.select("embedding_health", rest="order by scope desc"),
        "seeds": source.select(
            "seed_stability", rest="order by subject desc, replicate"
        ),
        "settings": {k: settings[k] for k in SETTINGS if settings[k] is not None},
    }


def months_chart(source: Source) -> Chart:
    rows = source.select(
        "months",
        "month, actions, case when not is_whole then 'Not whole' when is_follow_up "
        "then 'Whole, from the cutoff on' else 'Whole' end as kind, problem",
        "order by month",
    )
    return Chart(
        "months",
        "Actions in each month",
        "bars",
        rows,
        "month",
        "actions",
        "Month",
        "Actions",
        by="kind",
        colours={
            "Whole": SLATE,
            "Whole, from the cutoff on": "#8fb0d0",
            "Not whole": ORANGE,
        },
    )


def analogies(source: Source) -> Section:
    rows = source.query("""
        select family, measure, accuracy, answered as n, analogies, coverage
        from (
            select *, top_1 as "First answer", top_5 as "Among the first five"
            from analogy_accuracy where platform = $1 and answered > 0
        ) unpivot (accuracy for measure in ("First answer", "Among the first five"))
        order by family, measure desc
    """)
    (total,) = source.select(
        "analogy_accuracy", "sum(answered) as answered, sum(analogies) as listed"
    )
    coverage = rows and (
        f" The vocabulary covers {total['answered']:,} of the {total['listed']:,} "
        "analogies listed. They share their pairs, so no interval is drawn, and they "
        "include any that settings were tuned on."
    )
    return Section(
        "analogies",
        "Analogies",
        "A sound embedding completes analogies: given one team and its city, it "
        "finds another team's city." + (coverage or ""),
        [
            Chart(
                "analogies",
                "Analogies answered correctly",
                "bars",
                rows,
                "family",
                "accuracy",
                "",
                "Share of the analogies covered",
                by="measure",
                colours=[SLATE, "#8fb0d0"],
                is_percent=True,
                y_range=(0, 1.02),
            )
        ],
        paper="72% at the first answer and 93% among the first five, on 4,392 "
        "analogies of its own, after a search.",
    )


def search(source: Source) -> Section:
    title = "The search for settings"
    trials = source.has_table("tuning_trials") and source.select(
        "tuning_trials",
        rest="and is_latest order by tuning_top_5 desc, tuning_top_1 desc, trainer, "
        "dimensions, epochs, alpha, negative, sample, seed",
    )
    if not trials:
        note = "`gs-warehouse tune` compares training settings on this data."
        return Section("search", title, "", note=note)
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
        "this report uses the settings of the build.",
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
