"""The names in the var `bots`."""

from typing import Any

from gs_warehouse import bridge
from gs_warehouse.steps.settings import bots_table


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    return bots_table(bridge.build())
