"""One platform's rows of the public tables: all that the report may read."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from duckdb import CatalogException, DuckDBPyConnection

from gs_warehouse.errors import UserError
from gs_warehouse.report import words
from gs_warehouse.warehouse.status import finished_platforms
from gs_warehouse.workspace import Workspace

Row = dict[str, Any]

NAME_COLUMNS = {"community", "label", "cluster_name", "seed_community"}
REPOSITORY = re.compile(r"([\w.-]+)/[\w.-]*")


class Source:
    def __init__(self, connection: DuckDBPyConnection, platform: str) -> None:
        self.connection = connection
        self.platform = platform
        (self.facts,) = self.select("platforms")
        self.statuses = {row["analysis"]: row for row in self.select("analysis_status")}

    def select(
        self, table: str, columns: str = "* exclude (platform)", rest: str = ""
    ) -> list[Row]:
        """This platform's rows. `rest` follows a where clause."""
        return self.query(f"select {columns} from {table} where platform = $1 {rest}")

    def query(self, sql: str) -> list[Row]:
        """The rows of a query in which $1 is the platform, fit to be shown."""
        result = self.connection.execute(sql, [self.platform])
        names = [column[0] for column in result.description]
        rows = [
            dict(zip(names, map(_finite, row), strict=True))
            for row in result.fetchall()
        ]
        if self.platform == "github":
            for name in NAME_COLUMNS.intersection(names):
                for row in rows:
                    row[name] = REPOSITORY.sub(self._without_owner, row[name] or "")
        return rows

    def length(self, retention: str) -> str:
        """How long a retention is followed, such as '6 months'."""
        periods = self.facts[f"{retention}_periods"] or 0
        return words.count(periods, self.facts["period"] or "month")

    def problem(self, analysis: str) -> str:
        """Why the analysis was not computed, if it was not."""
        status = self.statuses.get(analysis)
        return status["reason"] if status and not status["is_computed"] else ""

    def warning(self, analysis: str) -> str:
        """What to know before using an analysis that was computed."""
        status = self.statuses.get(analysis)
        return status["reason"] or "" if status and status["is_computed"] else ""

    def has_table(self, table: str) -> bool:
        return (table,) in self.connection.execute("show tables").fetchall()

    @cached_property
    def _owners_who_act(self) -> set[str]:
        """Repositories' owners who are users. Organisations never act."""
        owners = self.connection.execute(
            "select distinct lower(user_name) from pairs where platform = $1 "
            "and lower(user_name) in (select lower(split_part(community, '/', 1)) "
            "from communities where platform = $1 and is_in_vocabulary)",
            [self.platform],
        )
        return {owner for (owner,) in owners.fetchall()}

    def _without_owner(self, repository: re.Match[str]) -> str:
        """alice/alice.github.io becomes …/….github.io, if alice is a user."""
        name, owner = repository[0], repository[1].lower()
        if owner not in self._owners_who_act:
            return name
        words = re.split(r"([/.])", name.partition("/")[2])
        return "…/" + "".join("…" if w.lower() == owner else w for w in words)


@contextmanager
def open_sources(workspace: Workspace) -> Iterator[list[Source]]:
    """Every platform of a finished build."""
    with workspace.connect() as connection:
        try:
            yield [Source(connection, name) for name in finished_platforms(connection)]
        except CatalogException as error:
            raise UserError(
                f"The warehouse lacks a table. {str(error).splitlines()[0]} "
                f"Run `gs-warehouse build {workspace.root}` again."
            ) from None


def _finite(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value
