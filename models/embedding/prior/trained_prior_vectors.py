"""Trains the embedding from before the cutoff, or takes the workspace's vectors."""

from typing import Any

from gs_warehouse.runtime import bridge
from gs_warehouse.steps.embedding import embed


def model(dbt: Any, session: Any) -> Any:
    return bridge.run_step(
        embed,
        session,
        embeddings=dbt.ref("int_prior_sizes"),
        vocabulary=dbt.ref("int_prior_vocabulary"),
        pairs=dbt.ref("int_prior_pairs"),
    )
