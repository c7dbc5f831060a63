"""Writing files whole and never over a workspace's data, and telling their content."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gs_warehouse.errors import UserError
from gs_warehouse.workspace import Workspace


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A hidden path to write to, which becomes `path` once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def content_stamp(files: Iterable[Path], root: Path) -> str:
    """Changes with the content of these files, or with their paths from `root`."""
    return digest(
        {
            path.relative_to(root).as_posix(): hashlib.sha256(
                path.read_bytes()
            ).hexdigest()
            for path in files
        }
    )


def checked_output(workspace: Workspace, path: Path) -> Path:
    """`path`, unless it is a folder or lies on the warehouse, data/ or landed/."""
    path = path.expanduser()
    target = path.resolve()
    if any(map(target.is_relative_to, _kept(workspace))):
        raise UserError(
            f"{path} belongs to the workspace's data/, landed/ or warehouse. "
            "Write somewhere else."
        )
    if target.is_dir():
        raise UserError(f"{path} is a folder. Name a file in it.")
    return path


def _kept(workspace: Workspace) -> set[Path]:
    """The real places of what a command may not overwrite, following links."""
    data = workspace.root / "data"
    kept = {p.resolve() for p in (workspace.database, workspace.root / "landed", data)}
    for folder, folders, files in os.walk(data, followlinks=True):
        links = {
            name: Path(folder, name).resolve()
            for name in folders + files
            if Path(folder, name).is_symlink()
        }
        folders[:] = [name for name in folders if links.get(name) not in kept]
        kept.update(links.values())
    return kept
