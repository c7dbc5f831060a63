"""Clusters the communities and places them on a plane."""

from typing import Any

from gs_warehouse.runtime import bridge
from gs_warehouse.steps.explore import lay_out


def model(dbt: Any, session: Any) -> Any:
    return bridge.run_step(lay_out, session, vectors=dbt.ref("int_whole_vectors"))
