"""Where things are: the dbt project, and the files of a workspace."""

import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gs_warehouse.errors import UserError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

PACKAGE = Path(__file__).parent
# A wheel carries the dbt project inside the package; a checkout has it at its root.
PROJECT = next(filter(Path.is_dir, [PACKAGE / "dbt_package", PACKAGE.parents[1]]))
HEADER_BYTES = 3 * 4096
# For every connection: DuckDB would otherwise download extensions that a query names.
OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False}


@dataclass(frozen=True)
class Workspace:
    root: Path

    @property
    def database(self) -> Path:
        return self.root / "warehouse.duckdb"

    @property
    def extras(self) -> Path:
        return self.root / "extras"

    @property
    def target(self) -> Path:
        return self.root / "target"

    def claim(self) -> None:
        """Become the workspace's only writer, for the life of this process."""
        if not self.root.is_dir():
            raise UserError(
                f"There is no workspace at {self.root}. Make that folder and put dumps "
                "in its data/<platform>/, or try `gs-warehouse demo`."
            )
        _lock(self)

    def connect(self, read_only: bool = True) -> "DuckDBPyConnection":
        """Open the built warehouse."""
        import duckdb

        if not self.database.exists():
            raise UserError(
                f"{self.root} has no warehouse yet. "
                f"Run `gs-warehouse build {self.root}`."
            )
        try:
            return duckdb.connect(self.database, read_only, dict(OFFLINE))
        except duckdb.IOException as error:
            if "lock" in str(error) or "already open" in str(error):
                raise UserError(
                    f"{self.database} is open in another program, such as a running "
                    "build, a notebook or a SQL client. Close it or let it finish, "
                    "then try again."
                ) from None
            raise UserError(
                f"{self.database} cannot be opened: {error}\nIf it is damaged, move it "
                "away; the next build makes a new one from landed/."
            ) from None


@cache
def _lock(workspace: Workspace) -> object:
    from filelock import FileLock, Timeout

    workspace.target.mkdir(exist_ok=True)
    lock = FileLock(workspace.target / "build.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise UserError(
            f"Another build is running in {workspace.root}. Wait for it to finish."
        ) from None
    database = workspace.database
    if database.exists() and database.stat().st_size < HEADER_BYTES:
        database.unlink()  # a build died while creating it
    if database.exists():
        workspace.connect(read_only=False).close()
    shutil.rmtree(f"{database}.tmp", ignore_errors=True)  # a killed build's spill
    return lock
