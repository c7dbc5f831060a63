"""One build: its workspace, its checked settings, and what its results depend on."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

from gs_warehouse import resources
from gs_warehouse.errors import UserError
from gs_warehouse.landing import catalog
from gs_warehouse.settings import Settings, parse_vars
from gs_warehouse.workspace import PACKAGE, PROJECT, Workspace


class Build:
    def __init__(self, workspace: Workspace, given_vars: Mapping[str, Any]) -> None:
        self.workspace = workspace
        platforms = catalog.platforms(workspace.root)
        if not platforms:
            raise UserError(
                f"No dumps found. Put them in {workspace.root / 'data'}/<platform>/, "
                "such as data/reddit/RC_2017-01.zst, data/github/2017-01-01-0.json.gz "
                "or data/music/plays.csv. For synthetic data, run `gs-warehouse demo`."
            )
        project = yaml.safe_load((PROJECT / "dbt_project.yml").read_bytes())
        file = workspace.root / "vars.yml"
        saved = parse_vars(file.read_bytes(), str(file)) if file.exists() else {}
        settings = Settings([project.get("vars", {}), saved, given_vars], platforms)
        self.machine = settings.machine
        self.platforms = settings.platforms
        self.resources = resources.Resources(
            self.machine.threads or resources.available_threads(),
            self.machine.memory_limit or int(resources.available_memory() * 0.8),
            self.machine.batch_rows,
        )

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
    def code_stamp(self) -> str:
        """Changes with the code that every model relies on."""
        files = [
            *PACKAGE.rglob("*.py"),
            *(PROJECT / "macros").rglob("*.sql"),
            *(PROJECT / "seeds").glob("*.csv"),
        ]
        return digest([version("gs-warehouse"), content_stamp(files)])

    def input_stamp(self) -> str:
        """Changes with anything but a model's own text that can change a table."""
        files = list(self.workspace.extras.glob("*.csv"))
        if self.vector_paths:
            from gs_warehouse.vectors.files import vector_files

            files += [f for p in self.vector_paths.values() for f in vector_files(p)]
        return digest(
            [
                self.code_stamp,
                catalog.listing(self.workspace.root),
                content_stamp(files),
                self.synthetic_platforms,
                self.resources.memory_bytes,  # it can make training sample users
                {name: s.model_dump(mode="json") for name, s in self.platforms.items()},
            ]
        )


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def content_stamp(files: Iterable[Path]) -> str:
    stamps = []
    for path in sorted(files):
        with path.open("rb") as file:
            stamps.append([path.name, hashlib.file_digest(file, "sha256").hexdigest()])
    return digest(stamps)
