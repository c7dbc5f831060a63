"""What the generator records in a workspace, and its refusal to touch other data."""

import csv
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from gs_warehouse.errors import UserError
from gs_warehouse.support.files import replacing

MANIFEST = "synthetic.json"
EXTRAS = {
    "analogies.csv": ("family", "a", "b"),
    "dimensions.csv": ("dimension", "a", "b"),
    "events.csv": ("study", "user", "time"),
}


def read_manifest(workspace: Path) -> dict[str, Any]:
    path = workspace / MANIFEST
    return json.loads(path.read_bytes()) if path.exists() else {}


def record(workspace: Path, platform: str, entry: dict[str, Any]) -> None:
    manifest = read_manifest(workspace) | {platform: entry}
    with replacing(workspace / MANIFEST) as draft:
        draft.write_text(json.dumps(manifest, indent=2) + "\n")


def refuse_other_data(
    workspace: Path, platform: str, parameters: dict[str, Any]
) -> None:
    manifest = read_manifest(workspace)
    sizes = {
        workspace / "data" / name / file: size
        for name, entry in manifest.items()
        for file, size in entry["files"].items()
    }
    foreign = [
        path
        for path in sorted((workspace / "data").rglob("*"))
        if (path.is_file() or path.is_symlink())
        and not path.name.startswith(".")
        and (path not in sizes or sizes[path] not in (None, path.stat().st_size))
    ]
    if not manifest:
        foreign += workspace.glob("landed/*")
    if platform not in manifest:
        extras = [workspace / "extras" / name for name in EXTRAS]
        foreign += [p for p in extras if any(r[0] == platform for r in _rows(p))]
    if foreign:
        raise UserError(
            f"{foreign[0]} was not written by the generator, and synthetic data must "
            "not mix with other data. Generate into an empty folder."
        )
    earlier = manifest.get(platform, {}).get("parameters", parameters)
    earlier = dict.fromkeys(parameters, False) | earlier
    if changed := [name for name in parameters if earlier[name] != parameters[name]]:
        raise UserError(
            f"{workspace} holds a synthetic {platform} made with {changed[0]} = "
            f"{earlier[changed[0]]}, not {parameters[changed[0]]}. Use the same "
            "value, or generate into an empty folder."
        )


def write_extra(
    workspace: Path, name: str, platform: str, planted: Sequence[tuple[str, str, str]]
) -> None:
    """Add a platform's planted rows to a file of extras, keeping its other rows."""
    path = workspace / "extras" / name
    rows = _rows(path) or [("platform", *EXTRAS[name])]
    known = set(rows)
    if new := [(platform, *row) for row in planted if (platform, *row) not in known]:
        with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
            csv.writer(file, lineterminator="\n").writerows([*rows, *new])


def _rows(path: Path) -> list[tuple[str, ...]]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [tuple(row) for row in csv.reader(file) if row]
