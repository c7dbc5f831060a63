"""dbt's lineage and column docs, as one file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from gs_warehouse.errors import UserError
from gs_warehouse.files import replacing
from gs_warehouse.runner import run_dbt
from gs_warehouse.workspace import Workspace


def write_docs(workspace: Workspace) -> Path:
    """Write the workspace's docs.html, and change nothing else in it.

    The docs describe the project, not the data, so dbt runs in an empty folder and
    never opens the warehouse. Contracts already give the public columns' types.
    """
    if not workspace.root.is_dir():
        raise UserError(f"There is no workspace at {workspace.root}. Check the path.")
    path = workspace.root / "docs.html"
    with TemporaryDirectory() as folder, replacing(path) as draft:
        scratch = Workspace(Path(folder))
        run_dbt(scratch, ["parse"])  # Without compiling, only this writes a manifest.
        flags = ["--static", "--no-compile", "--empty-catalog"]
        run_dbt(scratch, ["docs", "generate", *flags])
        draft.write_bytes((scratch.target / "static_index.html").read_bytes())
    return path
