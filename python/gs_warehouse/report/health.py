"""The health of the data and the embedding."""

import json
from itertools import groupby
from statistics import median
from typing import Any

from gs_warehouse.report import words
from gs_warehouse.report.chart import ORANGE, SLATE, Chart
from gs_warehouse.report.embedding import SEARCHED
from gs_warehouse.report.source import Row, Source

# Other settings can hold users' names (bots) or paths (vectors).
SETTINGS = (*SEARCHED, "min_communities", "min_actions", "min_scored_users")
NO_REPLICATES = (
    "Build with the var `replicates` to see how far another seed moves scores and "
    "findings."
)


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
        "broken_months": _broken_months(source),
        "hours": source.select(
            "data_gaps",
            "problem, sum(length) as length, min(starts_at) as starts_at",
            "and unit = 'hour' group by problem order by length desc, problem",
        ),
        "embeddings": source.select("embedding_health", rest="order by scope desc"),
        "seeds": source.select(
            "seed_stability", rest="order by subject desc, replicate"
        ),
        "settings": {k: settings[k] for k in SETTINGS if settings[k] is not None},
    }


def _broken_months(source: Source) -> dict[str, str]:
    """Each run of months that are not whole for one reason, and what it lacks."""
    months = source.select("months", rest="order by month")
    whole = [row for row in months if row["is_whole"]]
    runs = {}
    for problem, rows in groupby(months, lambda row: row["problem"]):
        if problem:
            run = list(rows)
            ends = dict.fromkeys(words.month(run[end]["month"]) for end in (0, -1))
            runs[" to ".join(ends)] = f"{problem.capitalize()}. {_lack(run, whole)}"
    return runs


def _lack(run: list[Row], whole: list[Row]) -> str:
    if not any(row["actions"] for row in run):
        return f"{words.count(len(run), 'month')} without an action."
    actions, missing, expected = (
        round(sum(row[column] for row in run) / len(run))
        for column in ("actions", "missing_communities", "expected_communities")
    )
    month = "It" if len(run) == 1 else "On average a month"
    text = f"{month} has {words.count(actions, 'action')}"
    if whole:
        nearest = sorted(whole, key=lambda row: abs(row["month"] - run[0]["month"]))
        usual = median(row["actions"] for row in nearest[:3])
        share = words.fixed(100 * actions / usual, 0)
        text += f", {share}% of the {usual:,.0f} usual in the nearest whole months"
    lost = f"{month} lacks {missing:,} of the {expected:,} communities expected."
    days = max(row["silent_days"] or 0 for row in run)
    is_silent = run[0]["problem"] in ("cut short", "days without data")
    silence = f"There is no record for {words.count(days, 'day')} running."
    return words.sentences(silence * is_silent, lost * bool(missing), f"{text}.")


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
        details={"problem": "Why it is not whole"},
    )
