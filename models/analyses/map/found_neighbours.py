"""Finds each community's nearest others by cosine."""

from typing import Any

from gs_warehouse.runtime import bridge
from gs_warehouse.steps.explore import find_neighbours


def model(dbt: Any, session: Any) -> Any:
    return bridge.run_step(
        find_neighbours, session, vectors=dbt.ref("int_whole_vectors")
    )
