"""The dbt-duckdb plugin: claims the workspace and registers our functions."""

from functools import cache
from typing import Any

import parsedatetime
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt_common.exceptions import DbtRuntimeError
from duckdb import DuckDBPyConnection

from gs_warehouse.errors import UserError
from gs_warehouse.runtime import bridge
from gs_warehouse.support import interrupt
from gs_warehouse.vectors import functions

# dbt has agate make a table for each statement, and agate works out these unchanging
# constants several times for each table: a sixth of a small build's time.
parsedatetime.Constants = cache(parsedatetime.Constants)


class Plugin(BasePlugin):
    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        try:
            bridge.workspace().claim()
        except UserError as error:
            raise DbtRuntimeError(str(error)) from None

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        def call(name: str, arguments: str) -> str:
            with conn.cursor() as session:
                return bridge.call(session, name, arguments)

        conn.create_function("gs_call", call, side_effects=True)
        functions.register(conn)

    def configure_cursor(self, cursor: Any) -> None:
        interrupt.listen()
