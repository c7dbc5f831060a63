"""The map of communities."""

from typing import Any, NamedTuple

from gs_warehouse.report import words
from gs_warehouse.report.chart import SPECTRUM, Chart
from gs_warehouse.report.communities import RANKED, margin
from gs_warehouse.report.source import Row, Source

TITLE = "Map of communities"
MAP_COMMUNITIES = 40_000
NEIGHBOURS = 6
SHOWN = f"""
    with shown as (
        select
            community_map.*,
            users,
            row_number() over (order by users desc, community) - 1 as id
        from community_map join communities using (platform, community)
        where platform = $1 qualify id < {MAP_COMMUNITIES}
    )
"""


class Map(NamedTuple):
    chart: Chart
    text: str
    data: dict[str, Any]


def read_map(source: Source) -> Map | None:
    """The largest communities of the map, largest first."""
    rows = source.query(f"""
        {SHOWN}
        select
            community, label, x, y, cluster, cluster_name, users, gs_score,
            standard_error, effective_users, gs_percentile
        from shown left join {RANKED} using (platform, community)
        order by id
    """)
    if not rows:
        return None
    by = "gs_percentile"
    chart = Chart("map", TITLE, "map", rows, "x", "y", "", "", by=by, colours=SPECTRUM)
    return Map(chart, _text(source, len(rows)), _data(source, rows))


def _text(source: Source, shown: int) -> str:
    (mapped,) = source.select("community_map", "count(*) as n")
    total = source.facts["communities"]
    if shown == total:
        subset = f"The map shows all {total:,} communities."
    else:
        which = "those in the embedding's vocabulary"
        if shown < mapped["n"]:
            which = f"the largest of the {mapped['n']:,} in the embedding's vocabulary"
        subset = f"The map shows {shown:,} of the {total:,} communities: {which}."
    return words.sentences(
        subset,
        "Each dot is one, sized by its users. Those that share users lie close "
        "together; long distances and directions mean little.",
    )


def _data(source: Source, rows: list[Row]) -> dict[str, Any]:
    """What map.js reads: a list for each column, with neighbours as places in it."""
    neighbours = source.query(f"""
        {SHOWN}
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
        "margins": [half and round(half, 4) for half in map(margin, rows)],
        "percentiles": column("gs_percentile", 1),
        "clusters": column("cluster", 0),
        "clusterNames": {row["cluster"]: row["cluster_name"] for row in rows},
        "neighbours": [row["ids"] or [] for row in neighbours],
        "spectrum": SPECTRUM,
    }
