"""dbt's lineage and column docs, as one file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from gs_warehouse.runner import run_dbt
from gs_warehouse.workspace import Workspace


def write_docs(workspace: Workspace) -> Path:
    """Write the workspace's docs.html, and change nothing else in it.

    The docs describe the project, not the data, so dbt runs in an empty folder and
    never opens the warehouse. Contracts already give the public columns' types.
    """
    path = workspace.root / "docs.html"
    with TemporaryDirectory() as folder:
        scratch = Workspace(Path(folder))
        run_dbt(scratch, ["parse"])  # Without compiling, only this writes a manifest.
        flags = ["--static", "--no-compile", "--empty-catalog"]
        run_dbt(scratch, ["docs", "generate", *flags])
        path.write_bytes((scratch.target / "static_index.html").read_bytes())
    return path
