"""A section for each analysis of communities."""

from itertools import groupby

from scipy.special import stdtrit

from gs_warehouse.report import words
from gs_warehouse.report.chart import BLUE, GREY, ORANGE, PALETTE, Chart
from gs_warehouse.report.groups import INTERVAL, QUARTILE_COLOURS, quartile
from gs_warehouse.report.section import Section
from gs_warehouse.report.source import Row, Source

LARGEST = 500
# A score that rests on few users is close to being those users' own.
RANKED = "(from community_scores where gs_quartile is not null)"


def community_stability(source: Source) -> Section:
    monthly = source.select(
        "community_stability",
        f"{quartile('starting_quartile')}, month, mean_score, {INTERVAL}, n",
        "and ci_low is not null order by all",
    )
    correlations = source.query(f"""
        with chosen as (
            from community_correlations where platform = $1 and month = (
                select month from community_correlations where platform = $1
                group by month order by count(*) desc, month limit 1
            )
        )
        select 'Correlation' as measure, month, months_apart, correlation, {INTERVAL}, n
        from chosen
        union all
        select 'Reliability', month, months_apart, reliability, null, null, n
        from chosen where reliability is not null
        order by all
    """)
    start = words.month(correlations[0]["month"] if correlations else None)
    reliability = (
        " Reliability, from split halves of each month's users, is the correlation to "
        "expect if communities stayed the same and only their users changed."
    ) * any(row["measure"] == "Reliability" for row in correlations)
    return Section(
        "community_stability",
        "Stability of communities",
        "Communities are grouped by their score in the first whole month and followed "
        "from there." + reliability,
        [
            Chart(
                "community-stability",
                "Monthly scores, by starting quartile",
                "line",
                monthly,
                "month",
                "mean_score",
                "Month",
                "Mean corrected score",
                by="quartile",
                colours=QUARTILE_COLOURS,
                details={"n": "Communities"},
            ),
            Chart(
                "community-correlation",
                f"Correlation with the scores of {start}",
                "points",
                correlations,
                "months_apart",
                "correlation",
                "Months later",
                "Pearson's correlation",
                by="measure",
                colours={"Correlation": BLUE, "Reliability": GREY},
                details={"n": "Communities"},
            ),
        ],
        paper="Stable. Its published scores correlate 0.96 after a month and 0.90 "
        "after eleven.",
        found=_correlations_found(correlations),
        if_empty="Too few communities are ranked.",
    )


def _correlations_found(rows: list[Row]) -> str:
    """The first lag, and the longest up to the paper's eleven months."""
    rows = [row for row in rows if row["measure"] == "Correlation"]
    rows = [row for row in rows if row["months_apart"] <= 11] or rows[:1]
    lags = dict.fromkeys(
        f"{words.fixed(row['correlation'], 2)} after "
        f"{words.count(row['months_apart'], 'month')}"
        for row in rows[:1] + rows[-1:]
    )
    if not lags:
        return ""
    start = words.month(rows[0]["month"])
    return f"The scores of {start} correlate {' and '.join(lags)}."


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
        f"Of {counts['compared']:,} communities compared, the core is clearly more "
        f"specialist in {counts['higher']:,} and more generalist in "
        f"{counts['lower']:,}; chance alone would put one in forty on each side."
    )
    return Section(
        "core_members",
        "Core members",
        "A community's most active tenth against its other members, each scored "
        "without that community.",
        [
            Chart(
                "core-members",
                "Core against other members, in the largest communities",
                "dots",
                largest,
                "label",
                "difference",
                "Community",
                "Difference in mean GS-score (above 0, the core is more specialist)",
                reference=0,
                details={
                    "core_members": "Core members",
                    "other_members": "Other members",
                    "core_scored_share": "Core members scored",
                    "other_scored_share": "Other members scored",
                },
                shares=("core_scored_share", "other_scored_share"),
            )
        ],
        found=tally,
        if_empty="No community has enough members who can be scored.",
    )


def margin(score: Row) -> float | None:
    """Half the 95% interval of a community's score, by Student's t."""
    if score["standard_error"] is None or score["effective_users"] < 2:
        return None
    return float(stdtrit(score["effective_users"] - 1, 0.975) * score["standard_error"])


def community_scores(source: Source) -> Section:
    rows = source.query(f"""
        select
            row_number() over (order by gs_score, community) as place,
            label,
            gs_score,
            standard_error,
            effective_users,
            scored_users
        from (
            from {RANKED} join communities using (platform, community)
            where platform = $1 and is_in_vocabulary
            order by scored_users desc, community limit {LARGEST}
        )
        order by place
    """)
    for row in rows:
        score, half = row["gs_score"], margin(row)
        row["ci_low"] = None if half is None else max(0.0, score - half)
        row["ci_high"] = None if half is None else min(1.0, score + half)
    shown = min(12, len(rows) // 2)
    ends = {"generalist": rows[:shown], "specialist": rows[::-1][:shown]}
    bounds = [
        row["gs_score"] if row[column] is None else row[column]
        for row in (*ends["generalist"], *ends["specialist"])
        for column in ("ci_low", "ci_high")
    ]
    return Section(
        "scores",
        "Community scores",
        "A community's score is the mean score of its users, weighted by their "
        f"actions in it. These are the extremes of the {len(rows):,} with the most "
        "scored users.",
        [
            Chart(
                f"{end}-communities",
                f"The most {end} communities",
                "dots",
                ends[end],
                "label",
                "gs_score",
                "Community",
                "Community GS-score",
                colours=[colour],
                y_range=(min(bounds) - 0.01, max(bounds) + 0.01),
                details={"scored_users": "Scored users"},
            )
            for end, colour in (("generalist", BLUE), ("specialist", ORANGE))
            if shown
        ],
        if_empty="Too few communities have enough scored users.",
    )


def _reliability(row: Row) -> str:
    value = row["reliability"]
    return "not measured" if value is None else words.fixed(value, 2)


def social_dimensions(source: Source) -> Section:
    rows = source.query(f"""
        select
            dimension,
            row_number() over (partition by dimension order by score desc, community)
                as place,
            label,
            score,
            case when score < 0 then a else b end as seed_community,
            reliability
        from social_dimensions
        join (
            select platform, dimension, a, b from social_dimension_pairs where place = 1
        ) using (platform, dimension)
        join (
            from communities where platform = $1 and is_in_vocabulary
            order by users desc, community limit {LARGEST}
        ) using (platform, community)
        qualify place <= 6 or place > count(*) over (partition by dimension) - 6
        order by dimension, place
    """)
    dimensions = {
        name: list(ends) for name, ends in groupby(rows, lambda row: row["dimension"])
    }
    return Section(
        "social_dimensions",
        "Social dimensions",
        "Each dimension is the direction from one seed community to another, after "
        "Waller and Anderson (Nature, 2021). These are its two ends among the largest "
        "communities, coloured by the seed on their side. The scores "
        "describe communities, never people. Reliability is the correlation between "
        "two versions of a dimension, each trained on half of the users; the lower it "
        "is, the more of a figure is noise.",
        [
            Chart(
                f"dimension-{name}",
                f"{name} (reliability {_reliability(ends[0])})",
                "bars",
                ends,
                "label",
                "score",
                "Community",
                "Standard deviations from the mean community",
                by="seed_community",
                colours=PALETTE[2:],
                reference=0,
            )
            for name, ends in dimensions.items()
        ],
        if_empty="No seed pair has vectors. The table `social_dimension_pairs` "
        "says why, and `extras/dimensions.csv` takes your own.",
    )
