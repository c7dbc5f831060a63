"""One build: its workspace, its checked settings, and what its results depend on."""

import json
from collections.abc import Mapping
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from gs_warehouse.config import project, resources
from gs_warehouse.config.settings import Settings
from gs_warehouse.config.variables import Variables
from gs_warehouse.errors import UserError
from gs_warehouse.landing import catalog
from gs_warehouse.support.files import content_stamp, digest
from gs_warehouse.workspace import PACKAGE, PROJECT, Workspace

# The packages of Python whose code can change a table.
COMPUTING = ("embedding", "prediction", "steps", "vectors")


class Build:
    def __init__(
        self,
        workspace: Workspace,
        given_vars: Mapping[str, Any],
        project_root: Path | None = None,
    ) -> None:
        self.workspace = workspace
        self.vars = Variables(
            workspace.root, project_root or workspace.root, given_vars
        )
        settings = Settings(self.vars.layers, catalog.platforms(workspace.root))
        if not settings.platforms:
            raise UserError(
                f"No dumps found. Put them in {workspace.root / 'data'}/<platform>/, "
                "such as data/reddit/RC_2017-01.zst, data/github/2017-01-01-0.json.gz "
                "or data/music/plays.csv, or name a dbt model in the var `model`. "
                "For synthetic data, run `gs-warehouse demo`."
            )
        self.machine = settings.machine
        self.platforms = settings.platforms
        self.resources = resources.Resources(
            self.machine.threads or resources.available_threads(),
            self.machine.memory_limit or int(resources.available_memory() * 0.8),
            self.machine.batch_rows,
        )

    @property
    def models(self) -> dict[str, str]:
        """The user's model for each platform that has one in place of files."""
        return {name: s.model for name, s in self.platforms.items() if s.model}

    @property
    def dbt_vars(self) -> dict[str, Any]:
        """The vars that dbt itself must know: the user's, and those that add a ref."""
        models = {name: {"model": model} for name, model in self.models.items()}
        ours = {"platforms": models, "events_model": self.machine.events_model}
        return self.vars.own | {name: value for name, value in ours.items() if value}

    @cached_property
    def vector_paths(self) -> dict[str, Path]:
        """Each platform's own vectors, if it has any."""
        paths = {
            platform: self.workspace.root / Path(settings.vectors).expanduser()
            for platform, settings in self.platforms.items()
            if settings.vectors
        }
        for path in paths.values():
            if not path.is_file():
                raise UserError(
                    f"The var `vectors` names {path}, which is not a file. "
                    "A relative path starts at the workspace."
                )
        return paths

    @cached_property
    def synthetic_platforms(self) -> list[str]:
        marker = self.workspace.root / "synthetic.json"
        return sorted(json.loads(marker.read_bytes())) if marker.exists() else []

    @cached_property
    def macro_stamp(self) -> str:
        """Changes with the code that a stored month relies on, besides its models."""
        macros = project.package_stamp(
            PROJECT, ("macros/definitions", "macros/dialect")
        )
        return digest([version("gs-warehouse"), macros])

    def input_stamp(self, sources: str) -> str:
        """Changes with anything that can change a table, given a digest of sources."""
        code = [path for name in COMPUTING for path in (PACKAGE / name).glob("*.py")]
        return digest(
            [
                sources,
                project.package_stamp(PROJECT),
                content_stamp(code, PACKAGE),
                self.resources.memory_bytes,  # it can make training sample users
            ]
        )
