"""Copies Spark's marts into warehouse.duckdb, for the report and the macros."""

import glob
import shutil
from collections.abc import Collection, Mapping
from typing import Any

import duckdb
from pyspark.sql import SparkSession

from gs_warehouse.workspace import OFFLINE, Workspace


def export_marts(
    session: SparkSession,
    workspace: Workspace,
    marts: Mapping[str, Any],
    omitted: Collection[str],
) -> None:
    """Replace these marts at once. Executors write Parquet; no row passes the driver.

    `marts` holds `tables`, the SQL that describes each one or None if it is not
    built, and `finish`, the SQL that creates the ad hoc macros.
    """
    staging = workspace.root / "spark" / "export"
    config = OFFLINE | {"storage_compatibility_version": "v1.4.0"}
    with duckdb.connect(workspace.database, config=config) as connection:
        connection.execute("begin; drop schema if exists gs_internal cascade")
        for name, kind in connection.sql(
            "select table_name, table_type from information_schema.tables"
        ).fetchall():
            if name in marts["tables"]:
                connection.execute(f"drop {kind.removeprefix('BASE ')} {name}")
        for name, comments in marts["tables"].items():
            if comments is None or name in omitted:
                continue
            table = session.table(f"main.{name}")
            table.write.mode("overwrite").parquet(f"file://{staging}")
            connection.execute(
                f"create table {name} as from read_parquet(?, hive_partitioning = 0)",
                [f"{glob.escape(str(staging))}/*.parquet"],
            )
            connection.execute(comments)
        connection.execute("commit; " + marts["finish"])
    shutil.rmtree(staging, ignore_errors=True)
