"""Registers the dbt adapter `gs_spark`, which dbt looks for under this name."""

from pathlib import Path

from dbt.adapters.base import AdapterPlugin

from gs_warehouse.spark.adapter import Credentials, SparkAdapterInSession

Plugin = AdapterPlugin(
    adapter=SparkAdapterInSession,  # type: ignore[arg-type]
    credentials=Credentials,
    include_path=str(Path(__file__).parent),
    dependencies=["spark"],
    project_name="gs_spark",
)
