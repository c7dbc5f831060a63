"""dbt-spark's session mode, with Python models and the calls that our macros make."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dbt.adapters.base import available
from dbt.adapters.contracts.connection import AdapterResponse
from dbt.adapters.spark import SparkAdapter, SparkConnectionManager, SparkCredentials
from dbt_common.exceptions import DbtRuntimeError

from gs_warehouse.errors import UserError
from gs_warehouse.runtime import bridge
from gs_warehouse.runtime.requirements import check_spark
from gs_warehouse.steps import frames
from gs_warehouse.support import interrupt


@dataclass
class Credentials(SparkCredentials):
    @property
    def type(self) -> str:
        return "gs_spark"


class Connections(SparkConnectionManager):
    TYPE = "gs_spark"


class SparkAdapterInSession(SparkAdapter):
    """dbt finds an adapter's version by the part of its name before "Adapter"."""

    ConnectionManager = Connections

    @cached_property
    def cluster(self) -> Any:
        """Our session, which dbt-spark then finds as the active one."""
        from gs_warehouse.spark.cluster import Cluster

        try:
            check_spark()
            bridge.workspace().claim()
            return Cluster(bridge.begin())
        except UserError as error:
            raise DbtRuntimeError(str(error)) from None

    def acquire_connection(self, name: str | None = None) -> Any:
        interrupt.listen()
        self.cluster  # noqa: B018
        return super().acquire_connection(name)

    @available.parse_none
    def drop_relation(self, relation: Any) -> None:
        super().drop_relation(relation)
        self.cluster.discard(f"{relation.schema}.{relation.identifier}")

    def submit_python_job(
        self, parsed_model: dict[str, Any], compiled_code: str
    ) -> AdapterResponse:
        session = self.cluster.session
        script: dict[str, Any] = {}
        exec(compile(compiled_code, parsed_model["alias"], "exec"), script)
        table = script["model"](script["dbtObj"](session.table), session)
        frames.store(
            session, f"{parsed_model['schema']}.{parsed_model['alias']}", table
        )
        return AdapterResponse(_message="OK")

    @available
    def call_python(self, name: str, arguments: str) -> str:
        return bridge.call(self.cluster.session, name, arguments)

    @available
    def call_cluster(self, name: str, *arguments: Any) -> Any:
        return getattr(self.cluster, name)(*arguments)
