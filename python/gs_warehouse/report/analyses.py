"""A section for each analysis of the paper."""

from typing import Any

from gs_warehouse.report import words
from gs_warehouse.report.chart import (
    BLUE,
    GREY,
    PALETTE,
    QUARTILES,
    Chart,
    Section,
)
from gs_warehouse.report.source import Row, Source

FEWEST_IN_HISTOGRAM = 50
QUARTILE_NAMES = ("Q1 generalists", "Q2", "Q3", "Q4 specialists")
QUARTILE_COLOURS = dict(zip(QUARTILE_NAMES, QUARTILES, strict=True))
METHODS = ("centre_of_mass", "collaborative_filtering", "blend", "popularity", "random")
METHOD_COLOURS = dict(zip(map(words.plain, METHODS), PALETTE, strict=True))
INTERVAL = "ci_low, ci_high"


def deciles(source: Source, table: str, columns: str, rest: str = "") -> list[Row]:
    """A mart's tenths of users by score, each at its middle percentile."""
    return source.select(
        table,
        f"score_group * 10 - 5 as percentile, {columns}, {INTERVAL}, n",
        f"and split = 'decile' {rest} order by all",
    )


def by_percentile(
    key: str, title: str, rows: list[Row], y: str, y_label: str, **options: Any
) -> Chart:
    mark: Any = "line" if "by" in options else "points"
    x_label = "GS-score percentile (0 generalist, 100 specialist)"
    options |= {"x_range": (0, 100)}
    return Chart(key, title, mark, rows, "percentile", y, x_label, y_label, **options)


def _quartile(column: str) -> str:
    return f"{list(QUARTILE_NAMES)}[{column}] as quartile"


def distribution(source: Source) -> Section:
    # The mart leaves empty bins out; 3.84 / (n + 3.84) is Wilson's bound for them.
    rows = source.query(f"""
        with bins as (
            select *, round(score_from * 50) as bin from score_distribution
            where platform = $1 and n >= {FEWEST_IN_HISTOGRAM}
        )
        select
            format('{{}} communities (n = {{:,}})', community_group, n) as users_with,
            (bin + 0.5e0) / 50 as gs_score,
            coalesce(share, 0) as share,
            coalesce(ci_low, 0) as ci_low,
            coalesce(ci_high, 3.8415e0 / (n + 3.8415e0)) as ci_high,
            n
        from (select distinct community_group, n from bins)
        cross join range(50) as every (bin)
        left join bins using (community_group, n, bin)
        where bin >= (select min(bin) from bins)
        order by regexp_extract(community_group, '[0-9]+')::int, bin
    """)
    return Section(
        "distribution",
        "How scores are distributed",
        "Users are grouped by how many communities they are active in. Bins are 0.02 "
        f"wide, and a group needs {FEWEST_IN_HISTOGRAM} users to be drawn.",
        [
            Chart(
                "distribution",
                "GS-scores of users",
                "line",
                rows,
                "gs_score",
                "share",
                "GS-score (1 is a pure specialist)",
                "Share of the group's users",
                by="users_with",
                colours=QUARTILES[::-1],
                is_percent=True,
            )
        ],
        paper="A wide range of scores in every group.",
    )


def community_retention(source: Source) -> Section:
    curve = source.select(
        "community_retention_curve",
        f"{_quartile('gs_quartile')}, months_running, rate, {INTERVAL}, n",
        "order by all",
    )
    return Section(
        "community_retention",
        "Staying in a community",
        "Of the communities that users first joined after the cutoff, the share in "
        "which they were active every month. Scores come from before the cutoff.",
        [
            by_percentile(
                "community-retention",
                "Still active after six months running",
                deciles(source, "community_retention", "rate"),
                "rate",
                "Share of joined communities",
                is_percent=True,
            ),
            Chart(
                "community-retention-curve",
                "Still active, month by month",
                "points",
                curve,
                "months_running",
                "rate",
                "Months running, the first included",
                "Share of joined communities",
                by="quartile",
                colours=QUARTILE_COLOURS,
                is_percent=True,
            ),
        ],
        paper="Specialists stay longer.",
    )


def platform_retention(source: Source) -> Section:
    columns = f"{_quartile('gs_quartile')}, activity_quintile, rate, {INTERVAL}, n"
    overall, by_activity = (
        source.select("platform_retention", columns, f"and {test} order by all")
        for test in ("activity_quintile = 0", "activity_quintile > 0")
    )
    shared: Any = {"by": "quartile", "colours": QUARTILE_COLOURS, "is_percent": True}
    stayed = "Share of users who stayed"
    return Section(
        "platform_retention",
        "Staying on the platform",
        "Of users active in the three months before the cutoff, the share active in "
        "the last three whole months. Active users tend to stay whatever their "
        "score, so the second figure compares like with like.",
        [
            Chart(
                "platform-retention",
                "Staying, by prior score",
                "dots",
                overall,
                "quartile",
                "rate",
                "",
                stayed,
                **shared,
            ),
            Chart(
                "platform-retention-by-activity",
                "Staying, by prior score and activity",
                "points",
                by_activity,
                "activity_quintile",
                "rate",
                "Fifth of prior activity (1 least, 5 most)",
                stayed,
                **shared,
            ),
        ],
        paper="Generalists stay longer.",
    )


def exceptional_comments(source: Source) -> Section:
    counts = source.select("reply_counts", rest="order by replies desc, status")
    tally = "; ".join(
        f"{row['status']} {row['replies']:,}"
        for row in counts
        if row["status"] != "compared"
    )
    return Section(
        "exceptional_comments",
        "Exceptional comments",
        "The share of replies to another user that strictly outscore the comment they "
        "answer, by their author's score." + (f" Left out: {tally}." if tally else ""),
        [
            by_percentile(
                "exceptional-comments",
                "Replies that outscore their parent",
                deciles(source, "exceptional_comments", "rate"),
                "rate",
                "Share of replies",
                is_percent=True,
            )
        ],
        paper="The share rises with specialism, from about 14% to 16%.",
    )


def parent_universe(source: Source) -> Section:
    measures = {
        "universe_score": (
            "How alike the users one replies to are",
            "Their GS-score as a group",
        ),
        "mean_parent_score": ("How specialist they are", "Their mean GS-score"),
    }
    return Section(
        "parent_universe",
        "Whom users reply to",
        "A user's parent universe is everyone they replied to. Scored as a group, it "
        "is near 1 when those users share the same interests, and lower when they "
        "are diverse.",
        [
            by_percentile(
                measure.replace("_", "-"),
                title,
                deciles(
                    source, "parent_universe", "mean", f"and measure = '{measure}'"
                ),
                "mean",
                y_label,
            )
            for measure, (title, y_label) in measures.items()
        ],
        paper="Generalists meet more diverse users.",
    )


def prediction(source: Source) -> Section:
    overall = source.select(
        "prediction",
        f"method, map_at_10, {INTERVAL}, n, gain_over_cf, gain_low, gain_high",
        "and split = 'all' order by map_at_10 desc, method",
    )
    by_score = deciles(source, "prediction", "method, map_at_10")
    for row in overall + by_score:
        row["method"] = words.plain(row["method"])
    shared: Any = {"by": "method", "colours": METHOD_COLOURS}
    y_label = "Mean average precision at 10"
    target = "joined after the cutoff" if source.facts["cutoff"] else "had held out"
    return Section(
        "prediction",
        "Predicting the next community",
        f"Each method makes ten guesses at the communities that a user {target}; "
        "higher is better. Centre of mass guesses those nearest to the user in the "
        "embedding. Blend is this project's method, not the paper's.",
        [
            Chart(
                "prediction",
                "Precision of each method",
                "dots",
                overall,
                "method",
                "map_at_10",
                "",
                y_label,
                **shared,
            ),
            by_percentile(
                "prediction-by-score",
                "Precision by prior score",
                by_score,
                "map_at_10",
                y_label,
                **shared,
            ),
        ],
        paper="Centre of mass matches collaborative filtering, and specialists are "
        "more predictable.",
    )


def community_stability(source: Source) -> Section:
    monthly = source.select(
        "community_stability",
        f"{_quartile('starting_quartile')}, month, mean_score, {INTERVAL}, n",
        "order by all",
    )
    correlations = source.query(f"""
        with chosen as (
            from community_correlations where platform = $1
            qualify month = first(month) over (order by n < 8, month)
        )
        select 'Correlation' as measure, month, months_apart, correlation, {INTERVAL}, n
        from chosen
        union all
        select 'Reliability', month, months_apart, reliability, null, null, n
        from chosen
        order by all
    """)
    start = words.month(correlations[0]["month"] if correlations else None)
    return Section(
        "community_stability",
        "Stability of communities",
        "Communities are grouped by their score in the first month and followed from "
        "there. Reliability, from split halves of each month's users, estimates the "
        "highest correlation that sampling noise allows.",
        [
            Chart(
                "community-stability",
                "Monthly scores, by starting quartile",
                "line",
                monthly,
                "month",
                "mean_score",
                "Month",
                "Mean community GS-score",
                by="quartile",
                colours=QUARTILE_COLOURS,
            ),
            Chart(
                "community-correlation",
                f"Correlation with the scores of {start}",
                "line",
                correlations,
                "months_apart",
                "correlation",
                "Months later",
                "Pearson's correlation",
                by="measure",
                colours={"Correlation": BLUE, "Reliability": GREY},
            ),
        ],
        paper="Stable. Its published scores correlate 0.96 after a month and 0.90 "
        "after eleven.",
    )


def core_members(source: Source) -> Section:
    (counts,) = source.select(
        "core_members",
        "count(ci_low) as compared, count(*) filter (ci_low > 0) as higher, "
        "count(*) filter (ci_high < 0) as lower",
    )
    largest = source.select(
        "core_members join communities using (platform, community)",
        "row_number() over (order by users desc, community) as place, label, "
        f"difference, {INTERVAL}, core_members, other_members, core_scored_share, "
        "other_scored_share",
        "and ci_low is not null order by place limit 15",
    )
    tally = (
        f" Of {counts['compared']:,} communities compared, the core is clearly more "
        f"specialist in {counts['higher']:,} and more generalist in "
        f"{counts['lower']:,}; chance alone would put one in forty on each side."
    )
    return Section(
        "core_members",
        "Core members",
        "A community's most active tenth against its other members, each scored "
        "without that community." + (tally if largest else ""),
        [
            Chart(
                "core-members",
                "Core against other members, in the largest communities",
                "dots",
                largest,
                "label",
                "difference",
                "",
                "Difference in mean GS-score (above 0, the core is more specialist)",
                reference=0,
            )
        ],
        note=None if largest else "No community has enough members who can be scored.",
    )


ANALYSES = (
    distribution,
    community_retention,
    platform_retention,
    exceptional_comments,
    parent_universe,
    prediction,
    community_stability,
    core_members,
)
