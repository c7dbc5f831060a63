"""Trains the embedding, or takes the workspace's vectors, and measures it."""

from typing import Any

from gs_warehouse.runtime import bridge
from gs_warehouse.steps.embedding import embed


def model(dbt: Any, session: Any) -> Any:
    return bridge.run_step(
        embed,
        session,
        embeddings=dbt.ref("int_embedding_sizes"),
        vocabulary=dbt.ref("int_vocabulary"),
        pairs=dbt.ref("stg_pairs"),
    )
