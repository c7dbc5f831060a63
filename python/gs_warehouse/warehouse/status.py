"""Whether a warehouse is finished, and which platforms it holds."""

import sys

from duckdb import BinderException, CatalogException, DuckDBPyConnection

from gs_warehouse.config.settings import suggestion
from gs_warehouse.errors import UserError


def finished_platforms(connection: DuckDBPyConnection) -> list[str]:
    """The platforms of a warehouse whose tables are all from one whole build."""
    try:
        rows = connection.sql(
            "select distinct platform, build from analysis_status order by platform"
        ).fetchall()
    except CatalogException:
        rows = []
    except BinderException:
        raise UserError(
            "An earlier release built this warehouse. Run `gs-warehouse build`."
        ) from None
    builds = {build for _, build in rows}
    if not rows or "unfinished" in builds:
        raise UserError(
            "The last build did not finish, or selected only some models. "
            "`gs-warehouse build`, with no --select, completes it."
        )
    if "previous" in builds:
        print(
            "Note: the last build stopped, and these results are from before it.",
            file=sys.stderr,
        )
    return [platform for platform, _ in rows]


def warn_if_unfinished(connection: DuckDBPyConnection) -> None:
    try:
        finished_platforms(connection)
    except UserError as error:
        print(f"Warning: tables may be empty. {error}", file=sys.stderr)


def choose_platform(connection: DuckDBPyConnection, wanted: str | None) -> str:
    """`wanted` if it was built, or else the only platform."""
    platforms = finished_platforms(connection)
    if wanted is None and len(platforms) > 1:
        raise UserError(f"Choose a platform with --platform: {', '.join(platforms)}.")
    if wanted is not None and wanted not in platforms:
        raise UserError(f"No platform '{wanted}'.{suggestion(wanted, platforms)}")
    return wanted or platforms[0]
