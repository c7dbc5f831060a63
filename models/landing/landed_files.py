"""Reads each new or changed dump into landed/, and lists the files."""

from typing import Any

from gs_warehouse import bridge
from gs_warehouse.steps.landing import land_dumps


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    return land_dumps(bridge.build(), session)
