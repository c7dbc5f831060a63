"""The rows of extras/analogies.csv."""

from typing import Any

from gs_warehouse import bridge
from gs_warehouse.steps import extras


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    return extras.read(bridge.build(), "analogies")
