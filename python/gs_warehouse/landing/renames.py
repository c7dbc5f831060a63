"""Landed data follows its files to another platform's folder, so it counts once."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from gs_warehouse.landing import parts, store
from gs_warehouse.landing.manifest import File, Key, Manifest
from gs_warehouse.landing.reconcile import principals
from gs_warehouse.landing.scan import SOURCES, Entry, folders
from gs_warehouse.landing.streams import checksums


def follow(workspace: Path, state: Manifest, entries: list[Entry]) -> Manifest:
    """Move the dumps of moved files; with a whole folder, its deleted ones too."""
    arrivals = _arrivals(state, [e for e in entries if e.platform and not e.ignored])
    if not arrivals:
        return state
    targets = defaultdict(set)
    for (platform, _), entry in arrivals.items():
        targets[platform].add(entry.platform)
    renamed = {
        platform: new.pop()
        for platform, new in targets.items()
        if len(new) == 1 and platform not in folders(workspace)
    }
    paths = {file.path for file in state.files}

    def moved(file: File) -> File:
        if file.platform in renamed:
            platform = renamed[file.platform]
            path = f"data/{platform}/{file.path.split('/', 2)[2]}"
            file = replace(file, platform=platform, path=path)
        elif entry := arrivals.get(file.key):
            file = replace(file, platform=entry.platform, path=entry.path)
        else:
            return file
        return replace(file, path=file.long_path) if file.path in paths else file

    principal = principals(state.files)
    dumps = {dump.key: dump for dump in state.dumps}
    leaving = [d for d in state.dumps if d.key in arrivals or d.platform in renamed]
    sound, new = parts.sound(workspace, leaving, 1), []
    for dump in leaving:
        file = moved(principal[dump.key])
        with suppress(parts.DamagedError):  # it stays, and is reported as damaged
            if file.key not in dumps and dump.name in sound:
                other_rules = dump.platform in SOURCES or file.platform in SOURCES
                stale = replace(dump, stale=dump.stale or other_rules)
                dumps[file.key] = parts.rewrite(workspace, file, stale)
                new.append(dumps[file.key])
            if file.key in dumps:
                del dumps[dump.key]
    files = dict.fromkeys(f if f.key in dumps else moved(f) for f in state.files)
    after = replace(
        state,
        files=list(files),
        dumps=list(dumps.values()),
        replaced=[(moved(file), dump) for file, dump in state.replaced],
        overlap_allowed=sorted({*state.overlap_allowed, *(d.platform for d in new)}),
    )
    return store.commit(workspace, state, after, principal.keys() - dumps.keys(), new)


def _arrivals(state: Manifest, entries: list[Entry]) -> dict[Key, Entry]:
    """The dumps that have just left their platform, and are new in another one."""
    seen = {(file.path, file.size, file.mtime) for file in state.files}
    there = {(entry.path, entry.size, entry.mtime) for entry in entries}
    held = {f.key for f in state.files if (f.path, f.size, f.mtime) in there}
    left = [f for f in state.files if not (f.ignored or f.deleted or f.key in held)]
    platforms = defaultdict(set)
    for file in left:
        platforms[file.size].add(file.platform)
    new = [e for e in entries if (e.path, e.size, e.mtime) not in seen]
    sizes = {e.size for e in new if platforms[e.size] - {e.platform}}
    places = defaultdict(list)
    for entry, checksum in checksums([e for e in new if e.size in sizes]):
        places[checksum].append(entry)
    held |= {
        f.key for f in left if any(e.platform == f.platform for e in places[f.checksum])
    }
    return {
        file.key: places[file.checksum][0]
        for file in left
        if places[file.checksum] and file.key not in held
    }
