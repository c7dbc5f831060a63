"""What a built warehouse's whole-period embedding was trained on."""

from pathlib import Path

from duckdb import CatalogException, DuckDBPyConnection
from scipy.sparse import csr_array

from gs_warehouse.errors import UserError
from gs_warehouse.steps.counts import Counts, read_counts
from gs_warehouse.workspace import Workspace


def whole_counts(
    connection: DuckDBPyConnection, platform: str, memory_bytes: int, seed: int
) -> tuple[Counts, list[str]]:
    """What the whole-period embedding is trained on, and its communities' names."""
    try:
        found = connection.sql(
            "from gs_internal.int_embeddings where platform = $1 and scope = 'whole'",
            params=[platform],
        )
    except CatalogException:
        raise UserError(
            "This warehouse was built on Spark and holds only the marts. "
            "Tune on a DuckDB build of some of the months."
        ) from None
    (embedding,) = found.to_arrow_table().to_pylist()
    if not embedding["is_large_enough"]:
        problem = embedding["problem"] or "There is too little data to train on."
        raise UserError(f"{platform}: {problem}")
    vocabulary = connection.sql(
        "select community_id, community from gs_internal.int_vocabulary "
        "join gs_internal.int_communities using (community_id) "
        "where embedding_id = $1 order by position",
        params=[embedding["embedding_id"]],
    )
    ids, names = vocabulary.to_arrow_table().columns
    pairs = connection.sql("from gs_internal.stg_pairs")
    counts = read_counts(pairs, embedding, ids.to_numpy(), memory_bytes, seed)
    return counts, names.to_pylist()


def training_input(workspace: Path, platform: str) -> tuple[csr_array, list[str]]:
    """A built workspace's whole matrix of counts and its column names."""
    with Workspace(Path(workspace)).connect() as connection:
        counts, names = whole_counts(connection, platform, 2**62, 0)
    return counts.matrix, names
