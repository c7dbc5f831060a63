"""Each method's ten recommendations for each sampled user."""

from typing import Any

from gs_warehouse.runtime import bridge
from gs_warehouse.steps.prediction import recommend_communities


def model(dbt: Any, session: Any) -> Any:
    return bridge.run_step(
        recommend_communities,
        session,
        users=dbt.ref("int_prediction_users"),
        embeddings=dbt.ref("int_prior_sizes"),
        vectors=dbt.ref("int_prior_vectors"),
        pairs=dbt.ref("int_prior_pairs"),
    )
