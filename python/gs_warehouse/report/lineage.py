"""dbt's lineage and column docs, as one file."""

import io
import json
import re
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from gs_warehouse.errors import UserError
from gs_warehouse.runtime.runner import run_dbt
from gs_warehouse.support.files import replacing
from gs_warehouse.workspace import PROJECT, Workspace

REPAIRS = {
    # dbt's page has unfilled placeholders for addresses, which a browser would request.
    "${require('./assets/favicons/favicon.ico')}": "data:,",
    ' xlink:href="{{ getIcon': ' ng-attr-href="{{ getIcon',
    # Its search takes twenty results and only then ranks them.
    "filter:limit_search | orderBy:\\'overallWeight\\':true": (
        "orderBy:\\'overallWeight\\':true | filter:limit_search"
    ),
}
COMMENTED = re.compile(
    r"\{#((?:(?!#\}).)*)#\}\s*\{% (?:macro|test|materialization) (\w+)", re.DOTALL
)


def write_docs(workspace: Workspace) -> Path:
    """Write the workspace's docs.html, and change nothing else in it.

    The docs describe the project, not the data. dbt learns each model's columns from a
    build of one made-up row, and never opens the user's warehouse.
    """
    if not workspace.root.is_dir():
        raise UserError(f"There is no workspace at {workspace.root}. Check the path.")
    path = workspace.root / "docs.html"
    with TemporaryDirectory() as folder, replacing(path) as draft:
        scratch = Workspace(Path(folder))
        (scratch.root / "data/example").mkdir(parents=True)
        (scratch.root / "data/example/log.csv").write_text(
            "user,community\nada,chess\n"
        )
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            run_dbt(scratch, ["build", "--exclude-resource-type", "test"])
        run_dbt(scratch, ["docs", "generate"])
        _annotate(scratch.target / "manifest.json")
        run_dbt(scratch, ["docs", "generate", "--static", "--no-compile"])
        page = (scratch.target / "static_index.html").read_text(encoding="utf-8")
        for fault, repair in REPAIRS.items():
            page = page.replace(fault, repair)
        draft.write_text(page, encoding="utf-8")
    return path


def _annotate(path: Path) -> None:
    """Describe each macro by the comment above it, and keep local paths private."""
    manifest = json.loads(path.read_bytes())
    comments = {
        name: textwrap.dedent(comment).strip()
        for file in (PROJECT / "macros").rglob("*.sql")
        for comment, name in COMMENTED.findall(file.read_text(encoding="utf-8"))
    }
    for macro in manifest["macros"].values():
        if macro["package_name"] == "gs_warehouse" and not macro["description"]:
            macro["description"] = comments.get(macro["name"].removeprefix("test_"), "")
    for node in manifest["nodes"].values():
        node.pop("root_path", None)
    path.write_text(json.dumps(manifest).replace("<", r"\u003c"), encoding="utf-8")
