"""A workspace's Spark session, and the tables and stamps that it keeps."""

import atexit
import json
import os
import re
import shutil
import sys
import uuid
import warnings
from pathlib import Path
from typing import Any

from pyspark.errors import PySparkRuntimeError
from pyspark.sql import SparkSession

from gs_warehouse.config.build import Build
from gs_warehouse.errors import UserError
from gs_warehouse.spark.driver import discard
from gs_warehouse.spark.export import export_marts
from gs_warehouse.support.files import replacing


class Cluster:
    """The catalog and the stamps live in the workspace's spark/ folder.

    Tables live under the storage location, in a folder that no other workspace has.
    """

    def __init__(self, build: Build) -> None:
        self.workspace = build.workspace
        self.omitted = build.machine.spark_omit_tables
        self.folder = build.workspace.root / "spark"
        storage = build.machine.spark_storage or str(self.folder)
        if "://" not in storage:
            storage = f"file://{build.workspace.root / storage}"
        for place in (str(build.workspace.root), storage):
            if re.search(r"[][{}*?\\]", place):
                raise UserError(
                    f"Spark would read {place} as a pattern. Use a path, or a link to "
                    "it, that has no brackets, braces, backslashes, * or ?."
                )
        file = self.folder / "state.json"
        self.state = json.loads(file.read_bytes()) if file.exists() else {}
        if self.state.get("storage") != storage:
            shutil.rmtree(self.folder / "metastore", ignore_errors=True)
            self.folder.mkdir(exist_ok=True)
            tables = f"{storage.rstrip('/')}/tables-{uuid.uuid4().hex[:12]}"
            self.state = {"storage": storage, "tables": tables, "stamps": {}}
            self._save()
        self.session = _session(build, self.folder, self.state["tables"])
        atexit.register(self.session.stop)

    def read_stamps(self, name: str) -> dict[str, str]:
        return dict(self.state["stamps"].get(name, {}))

    def write_stamps(self, name: str, stamps: dict[str, str | None]) -> None:
        merged = self.read_stamps(name) | stamps
        self.state["stamps"][name] = {
            key: s for key, s in merged.items() if s is not None
        }
        self._save()

    def discard(self, name: str) -> None:
        discard(self.session, name)

    def has_table(self, name: str) -> bool:
        return self.session.catalog.tableExists(name)

    def export(self, marts: dict[str, Any], only_if_present: bool) -> None:
        if self.workspace.database.exists() or not only_if_present:
            export_marts(self.session, self.workspace, marts, self.omitted)

    def _save(self) -> None:
        with replacing(self.folder / "state.json") as path:
            path.write_text(json.dumps(self.state))


def _session(build: Build, folder: Path, tables: str) -> SparkSession:
    master = build.machine.spark_master or f"local[{build.resources.threads}]"
    options: dict[str, Any] = {
        "spark.master": master,
        "spark.app.name": "gs-warehouse",
        "spark.log.level": "ERROR",
        "spark.driver.memory": f"{max(build.resources.memory_bytes // 3 >> 20, 1024)}m",
        "spark.ui.showConsoleProgress": False,
    }
    if master.startswith("local"):
        os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
        options |= {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.ui.enabled": False,
            "spark.sql.shuffle.partitions": 4 * build.resources.threads,
        }
    options |= build.machine.spark_conf
    options |= {
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.sources.default": "parquet",
        "spark.sql.sources.partitionOverwriteMode": "dynamic",
        "spark.sql.warehouse.dir": tables,
        "spark.hadoop.hive.metastore.uris": "",
        "spark.hadoop.javax.jdo.option.ConnectionURL": (
            f"jdbc:derby:;databaseName={folder / 'metastore'};create=true"
        ),
    }
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    # Derby would otherwise write its log into the current directory.
    os.environ.setdefault(
        "SPARK_SUBMIT_OPTS", f"-Dderby.stream.error.file={os.devnull}"
    )
    try:
        return (
            SparkSession.builder.config(map=options).enableHiveSupport().getOrCreate()
        )
    except PySparkRuntimeError as error:
        raise UserError(
            f"Spark did not start on '{master}': {error}\n"
            "Check the var `spark_master`, and that `java -version` gives 17 or later."
        ) from None
