"""Reads each new or changed dump into landed/, and lists the files."""

from typing import Any

from gs_warehouse import bridge
from gs_warehouse.steps.landing import land_dumps


def model(dbt: Any, session: Any) -> Any:
    return land_dumps(bridge.build(), session)
