"""Landing, with the build's settings."""

from functools import singledispatch
from typing import Any

from gs_warehouse.config.build import Build
from gs_warehouse.config.settings import part
from gs_warehouse.landing.load import land
from gs_warehouse.landing.options import ReadOptions


@singledispatch
def task_runner(session: Any) -> Any:
    """How an engine runs a task per dump. None is a pool on this machine."""
    return None


def land_dumps(build: Build, session: Any) -> None:
    """Read what is new, except where a model takes the place of a platform's files."""

    def options(platform: str) -> ReadOptions | None:
        if platform in build.models:
            return None
        return part(build.platforms[platform], ReadOptions)

    land(
        build.workspace.root,
        options,
        build.resources.threads,
        build.resources.python_bytes,
        task_runner(session),
    )
