"""Each platform's checked vars."""

from typing import Any

from gs_warehouse import bridge
from gs_warehouse.steps.settings import settings_table


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    return settings_table(bridge.build())
