"""dbt's lineage and column docs, as one file."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from gs_warehouse.errors import UserError
from gs_warehouse.runtime.runner import run_dbt
from gs_warehouse.support.files import replacing
from gs_warehouse.workspace import Workspace

# dbt's page has unfilled placeholders for addresses, which a browser would request.
STRAY_REQUESTS = {
    "${require('./assets/favicons/favicon.ico')}": "data:,",
    ' xlink:href="{{ getIcon': ' ng-attr-href="{{ getIcon',
}


def write_docs(workspace: Workspace) -> Path:
    """Write the workspace's docs.html, and change nothing else in it.

    The docs describe the project, not the data, so dbt runs in an empty folder and
    never opens the warehouse.
    """
    if not workspace.root.is_dir():
        raise UserError(f"There is no workspace at {workspace.root}. Check the path.")
    path = workspace.root / "docs.html"
    with TemporaryDirectory() as folder, replacing(path) as draft:
        scratch = Workspace(Path(folder))
        run_dbt(scratch, ["parse"])  # Without compiling, only this writes a manifest.
        _annotate(scratch.target / "manifest.json")
        flags = ["--static", "--no-compile", "--empty-catalog"]
        run_dbt(scratch, ["docs", "generate", *flags])
        page = (scratch.target / "static_index.html").read_text(encoding="utf-8")
        for stray, harmless in STRAY_REQUESTS.items():
            page = page.replace(stray, harmless)
        draft.write_text(page, encoding="utf-8")
    return path


def _annotate(path: Path) -> None:
    """Show the contracts' types, and keep the path of the installation private."""
    manifest = json.loads(path.read_bytes())
    for node in manifest["nodes"].values():
        node.pop("root_path", None)
        for column in node["columns"].values():
            column["type"] = column["data_type"]
    path.write_text(json.dumps(manifest).replace("<", r"\u003c"), encoding="utf-8")
