"""Decides what counts, from the last manifest and the files that are there now."""

from collections.abc import Callable, Collection, Iterable
from enum import Enum, auto

from msgspec.structs import replace

from gs_warehouse.landing.manifest import Dump, File, Key

FORGOTTEN = "forgotten; to load it again, build once without it and put it back"
DAY = 86400


class Fate(Enum):
    """What becomes of a dump whose file now has other content."""

    SPARE = auto()  # the new content has every one of its rows
    REPLACED = auto()  # the new content covers its period
    KEPT = auto()  # both count
    UNCLEAR = auto()


def principals(files: Iterable[File]) -> dict[Key, File]:
    """For each dump, the file that stands for it; any others are its copies."""
    chosen: dict[Key, File] = {}
    for file in sorted(files, key=lambda f: (f.deleted, len(f.path), f.path)):
        if not file.ignored:
            chosen.setdefault(file.key, file)
    return chosen


def reconcile(
    before: list[File], present: list[File], failed: Collection[str]
) -> tuple[list[File], list[tuple[File, File]]]:
    """The next files, with every dump kept; and each overwritten one with its heir.

    `failed` are paths whose new content is refused.
    """
    marks = {(file.path, file.key) for file in before if file.dump and file.ignored}
    forgotten = {key for _, key in marks} - principals(before).keys()
    files = {
        file.path: replace(file, ignored=FORGOTTEN)
        if file.key in forgotten or (file.path, file.key) in marks
        else file
        for file in present
        if file.path not in failed
    }
    held = principals(files.values())
    taken = {*failed, *(file.path for file in files.values() if file.dump)}
    orphans = [file for file in before if not file.ignored and file.key not in held]
    heirs = {path: file for path, file in files.items() if not file.ignored}
    lasting = principals(f for f in orphans if f.deleted or f.path not in heirs)
    overwritten = []
    for key, old in (principals(orphans) | lasting).items():
        file = replace(old, deleted=old.deleted or old.path not in failed)
        if file.deleted and file.path in taken:
            file = replace(file, path=file.long_path)
        files[file.path] = file
        if key not in lasting:
            overwritten.append((file, heirs[old.path]))
    return sorted(files.values(), key=lambda file: file.path), overwritten


def fate(old: Dump, new: Dump, has_every_row: Callable[[], bool]) -> Fate:
    """Whether new content under a file's name takes the old one's place or joins it."""
    if not old.landed or (new.landed >= old.landed and has_every_row()):
        return Fate.SPARE
    if not new.landed:
        return Fate.KEPT
    if old.span and new.span:
        (first, last), (start, end) = old.span, new.span
        # A few stray dates do not make February's export cover January.
        months = dict(new.months)
        is_full = all(2 * months.get(month, 0) >= rows for month, rows in old.months)
        if start <= first and last <= end and is_full:
            return Fate.REPLACED
        is_shifted = (start - first) * (end - last) > 0
        if is_shifted and min(last, end) - max(first, start) < DAY:
            return Fate.KEPT
    has_ids = old.with_ids == old.landed and new.with_ids == new.landed
    return Fate.KEPT if has_ids else Fate.UNCLEAR
