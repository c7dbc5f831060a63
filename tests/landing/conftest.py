import pytest

from landing.workspaces import Workspace


@pytest.fixture
def ws(tmp_path):
    return Workspace(tmp_path / "Zoë's [study] 1")
