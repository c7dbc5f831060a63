"""Widens each seed pair into a dimension, scores the communities and tests it."""

from typing import Any

from gs_warehouse.runtime import bridge
from gs_warehouse.steps.explore import project


def model(dbt: Any, session: Any) -> Any:
    return bridge.run_step(
        project,
        session,
        vectors=dbt.ref("int_whole_vectors"),
        seeds=dbt.ref("int_dimension_seeds"),
        embeddings=dbt.ref("int_embedding_sizes"),
        pairs=dbt.ref("stg_pairs"),
    )
