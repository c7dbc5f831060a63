"""Finds each community's nearest others by cosine."""

from typing import Any

from gs_warehouse import bridge
from gs_warehouse.steps.explore import find_neighbours


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    return find_neighbours(bridge.build(), vectors=dbt.ref("int_vectors"))
