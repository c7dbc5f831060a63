"""Communities: the ends of their scores and social dimensions, and their map."""

from itertools import groupby
from typing import Any

from gs_warehouse.report.chart import BLUE, ORANGE, PALETTE, SPECTRUM, Chart, Section
from gs_warehouse.report.source import Row, Source

LARGEST = 500
MAP_COMMUNITIES = 40_000
NEIGHBOURS = 6
# A score that rests on few users is close to being those users' own.
RANKED = "(from community_scores where gs_quartile is not null)"


def community_scores(source: Source) -> Section:
    rows = source.query(f"""
        select
            row_number() over (order by gs_score, community) as place,
            label,
            gs_score,
            gs_score - 1.96 * standard_error as ci_low,
            least(1, gs_score + 1.96 * standard_error) as ci_high,
            scored_users
        from (
            from {RANKED} join communities using (platform, community)
            where platform = $1 and is_in_vocabulary
            order by scored_users desc, community limit {LARGEST}
        )
        order by place
    """)
    shown = min(12, len(rows) // 2)
    ends = {"generalist": rows[:shown], "specialist": rows[::-1][:shown]}
    bounds = [
        row[column] or row["gs_score"]
        for row in (*ends["generalist"], *ends["specialist"])
        for column in ("ci_low", "ci_high")
    ]
    among = f" These are the extremes of the {len(rows):,} with the most scored users."
    return Section(
        "scores",
        "Community scores",
        "A community's score is the mean score of its users, weighted by their "
        "actions in it." + (among if shown else ""),
        [
            Chart(
                f"{end}-communities",
                f"The most {end} communities",
                "dots",
                ends[end],
                "label",
                "gs_score",
                "",
                "Community GS-score",
                colours=[colour],
                y_range=(min(bounds) - 0.01, max(bounds) + 0.01),
            )
            for end, colour in (("generalist", BLUE), ("specialist", ORANGE))
            if shown
        ],
        note=None if shown else "Too few communities have enough scored users.",
    )


def social_dimensions(source: Source) -> Section:
    rows = source.query(f"""
        select
            dimension,
            row_number() over (partition by dimension order by score desc, community)
                as place,
            label,
            score,
            case when score < 0 then a else b end as seed_community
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
    return Section(
        "social_dimensions",
        "Social dimensions",
        "Each dimension is the direction from one seed community to another, after "
        "Waller and Anderson (Nature, 2021). These are its two ends among the largest "
        "communities, coloured by the seed on their side. The scores describe communities, never people.",
        [
            Chart(
                f"dimension-{name}",
                name,
                "bars",
                list(ends),
                "label",
                "score",
                "",
                "Standard deviations from the mean community",
                by="seed_community",
                colours=PALETTE[2:],
                reference=0,
            )
            for name, ends in groupby(rows, lambda row: row["dimension"])
        ],
        note=None
        if rows
        else "No seed pair has vectors. The table `social_dimension_pairs` says why, "
        "and `extras/dimensions.csv` takes your own.",
    )


def map_chart(source: Source) -> Chart:
    """The largest communities of the map, largest first."""
    rows = source.query(f"""
        select
            community, places.label, x, y, cluster, cluster_name, users, gs_score,
            standard_error, gs_percentile
        from community_map as places
        join communities using (platform, community)
        left join {RANKED} using (platform, community)
        where platform = $1
        order by users desc, community limit {MAP_COMMUNITIES}
    """)
    title, by = "Map of communities", "gs_percentile"
    return Chart("map", title, "map", rows, "x", "y", "", "", by=by, colours=SPECTRUM)


def map_data(source: Source, rows: list[Row]) -> dict[str, Any]:
    """What map.js reads: a list for each column, with neighbours as places in it."""
    neighbours = source.query(f"""
        with shown as (
            select
                platform, community,
                row_number() over (order by users desc, community) - 1 as id
            from community_map join communities using (platform, community)
            where platform = $1 qualify id < {MAP_COMMUNITIES}
        )
        select list(other.id order by place) filter (other.id is not null) as ids
        from shown
        left join (from community_neighbours where place <= {NEIGHBOURS})
            using (platform, community)
        left join shown as other on neighbour = other.community
        group by shown.id order by shown.id
    """)

    def column(name: str, digits: int) -> list[float | None]:
        return [None if row[name] is None else round(row[name], digits) for row in rows]

    return {
        "labels": [row["label"] for row in rows],
        "names": ["" if r["community"] == r["label"] else r["community"] for r in rows],
        "x": column("x", 4),
        "y": column("y", 4),
        "users": column("users", 0),
        "scores": column("gs_score", 3),
        "errors": column("standard_error", 4),
        "percentiles": column("gs_percentile", 1),
        "clusters": column("cluster", 0),
        "clusterNames": {row["cluster"]: row["cluster_name"] for row in rows},
        "neighbours": [row["ids"] or [] for row in neighbours],
        "spectrum": SPECTRUM,
    }
