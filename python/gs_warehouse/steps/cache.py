"""Results of slow array work, kept by the content of its inputs."""

from collections.abc import Callable
from typing import Any, TypeVar

import joblib

from gs_warehouse.config.build import Build
from gs_warehouse.support.files import content_stamp
from gs_warehouse.workspace import PACKAGE

Result = TypeVar("Result")
LIMIT = "2G"


def remembered[Result](
    build: Build, package: str, inputs: object, compute: Callable[[], Result]
) -> Result:
    """`compute()`, unless the code in `package` has already seen these inputs."""
    memory = joblib.Memory(build.workspace.target / "cache", verbose=0)
    key = joblib.hash(
        (content_stamp((PACKAGE / package).glob("*.py"), PACKAGE), inputs)
    )
    result: Result = memory.cache(_call, ignore=["compute"])(key, compute)
    memory.reduce_size(LIMIT)
    return result


def _call(key: str, compute: Callable[[], Any]) -> Any:
    return compute()
