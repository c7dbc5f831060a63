"""Reading a built warehouse from Python."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from duckdb import BinderException, CatalogException, DuckDBPyConnection

from gs_warehouse.errors import UserError
from gs_warehouse.settings import suggestion
from gs_warehouse.workspace import Workspace

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from gs_warehouse.steps.counts import Counts


def finished_platforms(connection: DuckDBPyConnection) -> list[str]:
    """The platforms of a warehouse whose tables are all from one whole build."""
    try:
        rows = connection.sql(
            "select distinct platform, build from analysis_status order by platform"
        ).fetchall()
    except CatalogException:
        rows = []
    except BinderException:
        raise UserError(
            "An earlier release built this warehouse. Run `gs-warehouse build`."
        ) from None
    builds = {build for _, build in rows}
    if not rows or "unfinished" in builds:
        raise UserError(
            "The last build did not finish, or selected only some models. "
            "`gs-warehouse build`, with no --select, completes it."
        )
    if "previous" in builds:
        print(
            "Note: the last build stopped, and these results are from before it.",
            file=sys.stderr,
        )
    return [platform for platform, _ in rows]


def choose_platform(connection: DuckDBPyConnection, wanted: str | None) -> str:
    """`wanted` if it was built, or else the only platform."""
    platforms = finished_platforms(connection)
    if wanted is None and len(platforms) > 1:
        raise UserError(f"Choose a platform with --platform: {', '.join(platforms)}.")
    if wanted is not None and wanted not in platforms:
        raise UserError(f"No platform '{wanted}'.{suggestion(wanted, platforms)}")
    return wanted or platforms[0]


def whole_counts(
    connection: DuckDBPyConnection, platform: str, memory_bytes: int, seed: int
) -> tuple["Counts", list[str]]:
    """What the whole-period embedding is trained on, and its communities' names."""
    from gs_warehouse.steps.counts import read_counts

    where = "where platform = $1 and scope = 'whole'"
    try:
        found = connection.sql(
            f"from gs_internal.int_embeddings {where}", params=[platform]
        )
    except CatalogException:
        raise UserError(
            "This warehouse was built on Spark and holds only the marts. "
            "Tune on a DuckDB build of some of the months."
        ) from None
    (embedding,) = found.to_arrow_table().to_pylist()
    if not embedding["is_large_enough"]:
        raise UserError(f"{platform}: {embedding['problem']}")
    names = connection.execute(
        "select community from gs_internal.int_vocabulary "
        f"join gs_internal.int_communities using (platform, community_id) {where} "
        "order by position",
        [platform],
    ).fetchall()
    pairs = connection.sql("from gs_internal.int_training_pairs")
    return read_counts(pairs, embedding, memory_bytes, seed), [n for (n,) in names]


def training_input(workspace: Path, platform: str) -> tuple["csr_array", list[str]]:
    """A built workspace's whole matrix of counts and its column names."""
    with Workspace(Path(workspace)).connect() as connection:
        counts, names = whole_counts(connection, platform, 2**62, 0)
    return counts.matrix, names
