"""A section for each of the paper's analyses of users."""

from typing import Any

from gs_warehouse.report import words
from gs_warehouse.report.chart import PALETTE, QUARTILES, Chart
from gs_warehouse.report.groups import (
    INTERVAL,
    QUARTILE_COLOURS,
    by_percentile,
    deciles,
    quartile,
)
from gs_warehouse.report.section import Section
from gs_warehouse.report.source import Source

FEWEST_IN_HISTOGRAM = 50
GAINS = ("gain_over_cf", "gain_low", "gain_high")
METHODS = ("centre_of_mass", "collaborative_filtering", "blend", "popularity", "random")
METHOD_COLOURS = dict(zip(map(words.plain, METHODS), PALETTE, strict=True))
METHOD_COLOURS["Recommend"] = "#c9a227"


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
        if_empty=f"No group has {FEWEST_IN_HISTOGRAM} scored users.",
    )


def _left_out(source: Source, analysis: str, unit: str) -> str:
    """What could not be followed, and whether it is more often one side's."""
    rows = source.query(f"""
        with counts as (
            select *, n / sum(n) over (partition by gs_quartile) as share
            from retention_counts where platform = $1 and analysis = '{analysis}'
        )
        select
            status,
            sum(n) as n,
            coalesce(sum(share) filter (gs_quartile = 1), 0) as generalists,
            coalesce(sum(share) filter (gs_quartile = 4), 0) as specialists
        from counts where status != 'measured'
        group by status having sum(counts.n) > 0 order by n desc, status
    """)
    tally = "; ".join(
        f"{row['status']}, {row['n']:,} ({words.percent(row['generalists'])} among "
        f"generalists and {words.percent(row['specialists'])} among specialists)"
        for row in rows
    )
    return f"{unit} left out: {tally}." if tally else ""


def community_retention(source: Source) -> Section:
    period = source.facts["period"] or "month"
    curve = source.select(
        "community_retention_curve",
        f"{quartile('gs_quartile')}, periods_running, months_running, rate, "
        f"{INTERVAL}, n",
        "order by all",
    )
    return Section(
        "community_retention",
        "Staying in a community",
        "Of the communities that users first joined after the cutoff, the share in "
        f"which they were active every {period}. Scores come from before the cutoff.",
        [
            by_percentile(
                "community-retention",
                f"Still active after {source.length('community_retention')} running",
                deciles(source, "community_retention", "rate"),
                "rate",
                "Share of joined communities",
                "Joined communities",
                is_percent=True,
            ),
            Chart(
                "community-retention-curve",
                f"Still active, {period} by {period}",
                "points",
                curve,
                "periods_running",
                "rate",
                f"{period.capitalize()}s running, the first included",
                "Share of joined communities",
                by="quartile",
                colours=QUARTILE_COLOURS,
                is_percent=True,
                details={"n": "Joined communities"},
            ),
        ],
        paper="Specialists stay longer.",
        found=_left_out(source, "community_retention", "Joined communities"),
    )


def platform_retention(source: Source) -> Section:
    columns = f"{quartile('gs_quartile')}, activity_quintile, rate, {INTERVAL}, n"
    overall, by_activity = (
        source.select("platform_retention", columns, f"and {test} order by all")
        for test in ("activity_quintile = 0", "activity_quintile > 0")
    )
    shared: Any = {
        "by": "quartile",
        "colours": QUARTILE_COLOURS,
        "is_percent": True,
        "details": {"n": "Users"},
    }
    stayed = "Share of users who stayed"
    length = source.length("platform_retention")
    return Section(
        "platform_retention",
        "Staying on the platform",
        f"Of users active in the {length} before the cutoff, the share active in "
        f"the last {length} of whole data. Active users tend to stay whatever their "
        "score, so the second figure compares like with like.",
        [
            Chart(
                "platform-retention",
                "Staying, by prior score",
                "dots",
                overall,
                "quartile",
                "rate",
                "Quartile of prior score",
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
        found=_left_out(source, "platform_retention", "Users"),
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
                "Replies",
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
        f"method, map_at_10, {INTERVAL}, n, {', '.join(GAINS)}",
        "and split = 'all' order by map_at_10 desc, method",
    )
    by_score = deciles(source, "prediction", "method, map_at_10")
    for row in overall + by_score:
        row["method"] = words.plain(row["method"])
    shared: Any = {"by": "method", "colours": METHOD_COLOURS}
    y_label = "Mean average precision at 10"
    target = (
        "the communities that a user joined after the cutoff"
        if source.facts["cutoff"]
        else "a user's communities that were held out of training"
    )
    return Section(
        "prediction",
        "Predicting the next community",
        f"Each method makes ten guesses at {target}; "
        "higher is better. Centre of mass guesses those nearest to the user in the "
        "embedding. Blend and Recommend, which is what the macros use, are this "
        "project's methods, not the paper's.",
        [
            Chart(
                "prediction",
                "Precision of each method",
                "dots",
                overall,
                "method",
                "map_at_10",
                "Method",
                y_label,
                details={"n": "Users"},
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
        paper="Specialists are more predictable from their centre of mass, which "
        "guesses as well as collaborative filtering.",
    )
