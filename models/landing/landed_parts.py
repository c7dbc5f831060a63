"""The Parquet files in landed/, month by month."""

from typing import Any

from gs_warehouse import bridge
from gs_warehouse.landing import catalog


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="cached_table")
    dbt.ref("landed_files")
    return catalog.parts(bridge.build().workspace.root)
