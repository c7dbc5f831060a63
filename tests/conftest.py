import os

import pytest
from filelock import FileLock

from gs_warehouse.synthetic.generate import generate
from support import SLICED, WEIGHTS, build, run


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """`shared(name, fill)`: a folder that `fill` fills once for all test workers."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def folder(name, fill):
        with FileLock(root / f"{name}.lock"):
            if not (root / f"{name}.done").exists():
                (root / name).mkdir()
                fill(root / name)
                (root / f"{name}.done").touch()
        return root / name

    return folder


@pytest.fixture(scope="session")
def built(shared):
    """A built synthetic Reddit workspace. Copy it before changing anything."""

    def fill(workspace):
        generate(workspace, 150_000)
        build(workspace, "--vars", "{replicates: 1, min_scored_users: 5}")

    return shared("built", fill)


@pytest.fixture(scope="session")
def demo(shared):
    """What `gs-warehouse demo` makes, with two models of a user's that score slices."""

    def fill(workspace):
        (workspace / "models").mkdir()
        for name, weight in WEIGHTS.items():
            sliced = SLICED.format(weight=weight).replace(
                "from actions", "from {{ ref('actions') }}"
            )
            (workspace / "models" / f"{name}_years.sql").write_text(
                f"with sliced as ({sliced})"
                "{{ gs_warehouse.score_slices('sliced') }}"
            )
        run("demo", workspace)

    return shared("demo", fill)
