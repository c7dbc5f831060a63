"""Decides what counts, from the last manifest and the files that are there now."""

from collections.abc import Collection

from msgspec.structs import replace

from gs_warehouse.landing.catalog import FORGOTTEN, principals
from gs_warehouse.landing.manifest import File


def reconcile(
    before: list[File], present: list[File], failed: Collection[str]
) -> list[File]:
    """The manifest's next files. `failed` are paths whose new content is refused.

    Landed data is dropped in one case alone: good new content has replaced its
    file, and no other file ever seen holds it.
    """
    forgotten = {file.key for file in before if file.dump and file.ignored}
    files = {
        file.path: replace(file, ignored=FORGOTTEN) if file.key in forgotten else file
        for file in present
        if file.path not in failed
    }
    held = {file.key for file in files.values()}
    taken = {*failed, *(file.path for file in files.values() if file.dump)}
    orphans = [
        file
        for file in before
        if file.dump
        and file.key not in held
        and (file.deleted or file.path in failed or file.path not in taken)
    ]
    for file in principals(orphans).values():
        if file.deleted and file.path in taken:
            file = replace(file, path=f"{file.path}#{file.dump[:8]}")
        files[file.path] = replace(file, deleted=file.path not in failed)
    return sorted(files.values(), key=lambda file: file.path)
