"""Lists data/ without opening a file, and says which files are not dumps."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from gs_warehouse.errors import UserError

SOURCES = ("reddit", "github")  # the platforms with dumps of their own
COMPRESSED = {
    ".gz": "gzip",
    ".zst": "zstd",
    ".zstd": "zstd",
    ".bz2": "bzip2",
    ".xz": "xz",
}
HIDDEN = re.compile(
    r"\.|~\$|(__macosx|_temporary|\$recycle\.bin|lost\+found|thumbs\.db|desktop\.ini"
    r"|_success|_(common_)?metadata)$|.*:zone\.identifier$"
)
UNFINISHED = (".part", ".partial", ".crdownload", ".download", ".aria2", ".!qb", ".!ut")
NOT_DUMPS = {
    "checksum": re.compile(
        r"(.*[._-])?((md5|sha\d+|b2)(sums?)?|checksums?)(\.txt)?$|hash(es)?(\.txt)?$|.*\.(sfv|sig|asc)$"
    ),
    "documentation or code": re.compile(
        r"(readme|licen[cs]e|citation|changelog|notes)([._-]\w+\.txt|\.txt)?$|wget-log"
        r"|.*\.(md|rst|pdf|docx?|rtf|png|jpe?g|torrent|py|ipynb|r|sh|sql|ya?ml|cff)$"
        r"|readme\.html?$"
    ),
    "backup or temporary file": re.compile(r".*(~|\.bak|\.tmp)$"),
}
# The marks of folders that hold more files than their table does, and the refusal.
TABLES = {
    mark: f"is {kind} table, whose folder also keeps rows that were deleted or "
    "rewritten. Export the table as plain Parquet, and move this folder out of data/."
    for mark, kind in (
        ("_delta_log", "a Delta Lake"),
        (".hoodie", "a Hudi"),
        (".metadata.json", "an Iceberg"),
    )
}
REFUSED = set(TABLES.values())


class Entry(NamedTuple):
    """A file in data/. `ignored` gives the reason if it is not a dump."""

    platform: str  # empty for a file outside the platforms' folders
    path: str
    location: str  # what to open
    size: int
    mtime: int
    ignored: str | None


def printable(name: str) -> str:
    """A file name as valid text, whatever bytes it holds."""
    return os.fsencode(name).decode(errors="backslashreplace")


def platform_of(folder: str) -> str:
    """The platform that a folder of data/ holds."""
    name = printable(folder)
    return name.lower() if name.lower() in SOURCES else name


def folders(workspace: Path) -> set[str]:
    """The platforms that have a folder in data/."""
    return {
        platform_of(folder.name)
        for folder in workspace.glob("data/*")
        if folder.is_dir() and not HIDDEN.match(folder.name.lower())
    }


def partition(path: str) -> dict[str, str]:
    """The key=value folders between a platform's folder and a file, as Hive writes."""
    pairs = (folder.partition("=") for folder in path.split("/")[2:-1])
    return {unquote(key): unquote(value) for key, sign, value in pairs if key and sign}


def scan(workspace: Path) -> list[Entry]:
    """Every file under data/, in order of path."""
    data = workspace.absolute() / "data"
    if not data.is_dir():
        return []
    try:
        return sorted(_walk(data, "data", "", (data.resolve(), workspace.resolve())))
    except OSError as error:
        raise UserError(
            f"Cannot list {error.filename}: {error.strerror}. "
            "Make it readable, or move it out of data/."
        ) from error


def _walk(
    folder: Path, prefix: str, platform: str, above: tuple[Path, ...]
) -> Iterator[Entry]:
    with os.scandir(folder) as listing:
        items = list(listing)
    names = {item.name.lower() for item in items}
    marks = names & {"_delta_log", ".hoodie"}
    if "metadata" in names and any(folder.glob("metadata/*.metadata.json")):
        marks.add(".metadata.json")
    if marks:
        yield Entry(platform, prefix, str(folder), 0, 0, TABLES[min(marks)])
        return
    for item in items:
        path, name = f"{prefix}/{printable(item.name)}", item.name.lower()
        size = mtime = 0
        reason: str | None
        if HIDDEN.match(name):
            reason = "hidden"
        elif name.endswith(UNFINISHED) or f"{name}.aria2" in names:
            reason = "unfinished download"
        elif item.is_symlink() and not os.path.exists(item):  # noqa: PTH110
            reason = "broken link"
        elif item.is_dir():
            real = Path(item).resolve()
            if not any(parent.is_relative_to(real) for parent in above):
                inner = platform or platform_of(item.name)
                yield from _walk(Path(item), path, inner, (*above, real))
                continue
            reason = "link to a folder that holds it"
        elif not item.is_file():
            reason = "not a regular file"
        else:
            stat = item.stat()
            size, mtime = stat.st_size, stat.st_mtime_ns
            reason = _not_a_dump(name, size, names)
        yield Entry(platform, path, item.path, size, mtime, reason)


def _not_a_dump(name: str, size: int, siblings: set[str]) -> str | None:
    if size == 0 and any(name + suffix in siblings for suffix in UNFINISHED):
        return "unfinished download"
    if size == 0 and not name.endswith(tuple(COMPRESSED)):
        return "empty"
    return next((why for why, rule in NOT_DUMPS.items() if rule.match(name)), None)
