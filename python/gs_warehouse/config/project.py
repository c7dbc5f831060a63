"""A workspace as a dbt project that has gs_warehouse as a package."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from gs_warehouse.errors import UserError
from gs_warehouse.support.files import content_stamp
from gs_warehouse.workspace import PROJECT

PACKAGE_PARTS = ("dbt_project.yml", "macros", "models", "seeds", "tests/dbt")
SOURCE_FOLDERS = {
    "model-paths": "models",
    "macro-paths": "macros",
    "seed-paths": "seeds",
    "test-paths": "tests",
    "snapshot-paths": "snapshots",
    "analysis-paths": "analyses",
}
STARTER = """\
# This workspace as a dbt project. It is yours to edit: what you put in models/, seeds/
# and tests/ is built with the package gs_warehouse, which is in dbt_packages/.
name: workspace
profile: gs_warehouse

flags:
  send_anonymous_usage_stats: false
  indirect_selection: buildable
  require_ref_searches_node_package_before_root: true

models:
  workspace:
    +materialized: table

# The package's unit tests check its code, not your data.
unit_tests:
  gs_warehouse:
    +enabled: false
"""


def set_up(root: Path) -> None:
    """Make `root` a dbt project if it is not one, with this release as its package."""
    if not (root / "dbt_project.yml").exists():
        if not (root / "profiles.yml").exists():
            profile = (PROJECT / "profiles.yml").read_text(encoding="utf-8")
            profile = profile.replace("'workspace'", "'.'")
            (root / "profiles.yml").write_text(profile, encoding="utf-8")
        (root / "dbt_project.yml").write_text(STARTER, encoding="utf-8")
    package = package_folder(root)
    if not package.is_symlink() and package_stamp(package) != package_stamp(PROJECT):
        shutil.rmtree(package, ignore_errors=True)
        for path in _files(PROJECT, PACKAGE_PARTS):
            copy = package / path.relative_to(PROJECT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def package_folder(root: Path) -> Path:
    return _packages(root) / "gs_warehouse"


def package_stamp(package: Path, parts: tuple[str, ...] = PACKAGE_PARTS) -> str:
    """Changes with the SQL, the seeds or the settings of a copy of the package."""
    return content_stamp(_files(package, parts), package)


def configuration(root: Path) -> dict[str, Any]:
    """A project's dbt_project.yml, or nothing if it has none."""
    file = root / "dbt_project.yml"
    try:
        return dict(yaml.safe_load(file.read_bytes())) if file.exists() else {}
    except (yaml.YAMLError, TypeError, ValueError) as error:
        raise UserError(f"{file} is not a dbt project's YAML: {error}") from None


def own_files(root: Path) -> list[Path]:
    """The files of the user's own models, macros, seeds and tests."""
    config = configuration(root)
    folders = [
        folder
        for key, default in SOURCE_FOLDERS.items()
        for folder in config.get(key, [default])
    ]
    kinds = (".sql", ".py", ".yml", ".yaml", ".csv")
    return [path for path in _files(root, tuple(folders)) if path.suffix in kinds]


def own_var_names(root: Path) -> set[str]:
    """The vars that the user's project, or another package of it, reads."""
    others = [path for path in _packages(root).glob("*") if path.name != "gs_warehouse"]
    files = [
        file
        for project in (root, *others)
        for file in (*own_files(project), *project.glob("*.yml"))
        if file.suffix != ".csv"
    ]
    return {
        name
        for file in files
        for name in re.findall(
            r"""\bvar\(\s*['"]([^'"]+)['"]""",
            file.read_text(encoding="utf-8", errors="replace"),
        )
    }


def _packages(root: Path) -> Path:
    return root / configuration(root).get("packages-install-path", "dbt_packages")


def _files(root: Path, parts: tuple[str, ...]) -> Iterator[Path]:
    for part in parts:
        for path in (root / part, *(root / part).rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                yield path
