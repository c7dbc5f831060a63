"""Clusters the communities and places them on a plane."""

from typing import Any

from gs_warehouse import bridge
from gs_warehouse.steps.explore import lay_out


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    return lay_out(bridge.build(), vectors=dbt.ref("int_vectors"))
