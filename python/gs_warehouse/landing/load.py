"""`land`: brings landed/ up to date with data/, reading as little as it can."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gs_warehouse.errors import UserError
from gs_warehouse.landing import manifest, pool, task
from gs_warehouse.landing.catalog import principals
from gs_warehouse.landing.logs import is_current
from gs_warehouse.landing.manifest import Dump, File, Key, Manifest
from gs_warehouse.landing.options import ReadOptions
from gs_warehouse.landing.overlap import Checker, Named
from gs_warehouse.landing.reconcile import reconcile
from gs_warehouse.landing.scan import Entry, scan
from gs_warehouse.landing.streams import Content
from gs_warehouse.progress import progress_bar

RunTasks = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]

SAVE_SECONDS, SAVE_BYTES = 5, 64 << 20  # a kill loses little more work than this
OUTSIDE = (
    "is not in a platform's folder. Move it to data/reddit/, data/github/, or a "
    "folder of data/ named after your own platform."
)
NEEDED_AGAIN = (
    "is needed again, because a setting on how it is read has changed or its landed "
    "Parquet is gone. Put the file back, undo the change, or drop its data with "
    "gs-warehouse forget."
)


def land(
    workspace: Path,
    options: Callable[[str], ReadOptions],
    threads: int,
    memory_bytes: int,
    run_tasks: RunTasks | None = None,
) -> None:
    """Land every new or changed dump; then raise one error for all that failed.

    `run_tasks(function, tasks)` yields the results in any order. It may run them
    on other machines that see the workspace at the same path.
    """
    workspace = workspace.absolute()
    entries = scan(workspace)
    if all(e.ignored for e in entries) and not manifest.read(workspace).files:
        raise _no_dumps(workspace)
    local = partial(pool.run_locally, threads=threads, memory_bytes=memory_bytes)
    with manifest.editing(workspace) as state:
        landing = Landing(workspace, state, options)
        unread = landing.recognise(entries)
        plural = "" if len(unread) == 1 else "s"
        print(f"Reading {len(unread):,} dump{plural}.", file=sys.stderr)
        if unread:
            landing.read(unread, run_tasks or local)
        state = landing.settle(Checker(workspace, threads, memory_bytes))
    if problems := landing.problems:
        lines = "".join(f"\n  {path} {problems[path]}" for path in sorted(problems))
        count = "1 file" if len(problems) == 1 else f"{len(problems):,} files"
        raise UserError(f"{count} could not be loaded; any others are landed:{lines}")
    if not state.dumps:
        raise _no_dumps(workspace)


class Landing:
    """One run, in three steps: recognise the files, read the rest, and settle."""

    def __init__(
        self, workspace: Path, state: Manifest, options: Callable[[str], ReadOptions]
    ) -> None:
        self.workspace = workspace
        self.state = state
        self.options = cache(lambda platform: _read_options(options(platform)))
        self.present: list[File] = []
        self.unsaved: list[tuple[File, Dump]] = []
        self.problems: dict[str, str] = {}
        sizes = {
            f"{manifest.PARTS}/{part.name}": part.stat().st_size
            for part in (workspace / manifest.PARTS).iterdir()
        }
        self.usable: dict[Key, Dump] = {
            dump.key: dump
            for dump in [dump for _, dump in state.pending] + state.dumps
            if sizes.get(dump.part) == dump.part_bytes
            and (
                not dump.reading
                or is_current(dump.reading, self.options(dump.platform))
            )
        }

    def recognise(self, entries: list[Entry]) -> list[Entry]:
        """Note the files whose content is known, and return those to read."""
        forgotten = {file.key for file in self.state.files if file.ignored}
        known = [
            replace(file, deleted=False)
            for file in self.state.files + [file for file, _ in self.state.pending]
            if file.dump and (file.key in self.usable or file.key in forgotten)
        ]
        unchanged = {(file.path, file.size, file.mtime): file for file in known}
        alike: dict[tuple[str, int], dict[str, File]] = defaultdict(dict)
        for file in known:
            alike[file.platform, file.size][file.checksum] = file
        unread: list[Entry] = []
        doubtful: list[Entry] = []
        for entry in entries:
            platform, path, _, size, mtime, ignored = entry
            if ignored:
                self.present.append(File(platform, path, size, mtime, ignored=ignored))
            elif not platform:
                self.problems[path] = OUTSIDE
            elif (path, size, mtime) in unchanged:
                self.present.append(unchanged[path, size, mtime])
            else:
                (doubtful if (platform, size) in alike else unread).append(entry)
        for entry, checksum in _checksums(doubtful):
            if same := alike[entry.platform, entry.size].get(checksum):
                self.present.append(replace(same, path=entry.path, mtime=entry.mtime))
            else:
                unread.append(entry)
        return unread

    def read(self, entries: list[Entry], run_tasks: RunTasks) -> None:
        """Read the files, largest first, saving the finished ones as pending."""
        scratch = self.workspace / manifest.SCRATCH
        manifest.sweep(self.workspace, self.state)
        tasks = [
            task.Task(
                self.workspace, e, self.options(e.platform), scratch / f"{i}.meter"
            )
            for i, e in enumerate(sorted(entries, key=lambda entry: -entry.size))
        ]
        outcomes = pool.with_progress(run_tasks(task.run, tasks), tasks, scratch)
        next_save = 0.0
        try:
            with closing(outcomes):
                for outcome in outcomes:
                    if outcome.read is None:
                        self.problems[outcome.task.entry.path] = outcome.problem or ""
                        continue
                    file, dump = outcome.read
                    self.present.append(file)
                    self.usable[dump.key] = dump
                    self.unsaved.append(outcome.read)
                    if time.monotonic() >= next_save or file.size > SAVE_BYTES:
                        self._save()
                        next_save = time.monotonic() + SAVE_SECONDS
        except BaseException:
            with suppress(OSError):  # on a full disk, the last save stands
                self._save()
            raise
        self._save()

    def _save(self) -> None:
        reads, self.unsaved = self.unsaved, []
        pending = self.state.pending + reads
        state = replace(self.state, pending=pending)
        manifest.write(self.workspace, state, [dump for _, dump in reads])
        self.state = state

    def settle(self, checker: Checker) -> Manifest:
        """Make the finished reads count, except the logs that clash with others."""
        before = self.state
        landed = {dump.key: dump for dump in before.dumps}
        while True:
            files = reconcile(before.files, self.present, self.problems)
            principal = principals(files)
            dumps = [
                landed[key]
                if file.path in self.problems or key not in self.usable
                else self.usable[key]
                for key, file in sorted(principal.items())
            ]
            logs = [Named(principal[d.key].path, d) for d in dumps if d.reading]
            if not self._refuse_clashes(logs, landed, checker):
                break
        for key, file in principal.items():
            if key not in self.usable:
                self.problems.setdefault(file.path, NEEDED_AGAIN)
        allowed = []
        for platform in sorted({log.dump.platform for log in logs}):
            if self.options(platform).allow_overlap:
                allowed.append(platform)
            elif platform in before.overlap_allowed:
                own = [n for n in logs if n.dump.platform == platform and n.dump.landed]
                if clashes := checker.problems([], own, allow_overlap=False):
                    self.problems |= clashes
                    allowed.append(platform)
        refused = [file for file in self.present if file.path in self.problems]
        pending = [(f, self.usable[f.key]) for f in refused if f.key in self.usable]
        after = Manifest(
            manifest.FORMAT, files, dumps, pending, allowed, before.forgets
        )
        if after != before:
            manifest.write(self.workspace, after)
        manifest.sweep(self.workspace, after)
        return after

    def _refuse_clashes(
        self, logs: list[Named], landed: dict[Key, Dump], checker: Checker
    ) -> bool:
        """Fail the new logs that clash, with their copies; say if there were any."""
        groups: dict[str, tuple[list[Named], list[Named]]] = {}
        for log in logs:
            old, new = groups.setdefault(log.dump.platform, ([], []))
            was = landed.get(log.dump.key)
            if log.dump.landed and log.dump.key in self.usable:
                (old if was and was.version == log.dump.version else new).append(log)
        clashes: dict[str, str] = {}
        for platform, (old, new) in groups.items():
            clashes |= checker.problems(old, new, self.options(platform).allow_overlap)
        refused = {
            log.dump.key: clashes[log.path] for log in logs if log.path in clashes
        }
        count = len(self.problems)
        self.problems |= {
            f.path: refused[f.key] for f in self.present if f.key in refused
        }
        return len(self.problems) > count


def _read_options(settings: ReadOptions) -> ReadOptions:
    """Just the reading options, as a subclass may not exist on an executor."""
    return ReadOptions(
        **{name: getattr(settings, name) for name in ReadOptions.model_fields}
    )


def _checksums(entries: list[Entry]) -> Iterable[tuple[Entry, str]]:
    """Hash the files that may only have been moved, copied or touched."""
    if not entries:
        return
    with progress_bar("Recognising files", sum(e.size for e in entries), "B") as bar:
        for entry in entries:
            content = Content(Path(entry.location))
            with suppress(UserError):  # reading the file will report it
                for data in content.stored():
                    bar.update(len(data))
            yield entry, content.checksum.hexdigest()


def _no_dumps(workspace: Path) -> UserError:
    data = workspace / "data"
    return UserError(
        f"There are no dumps in {data}. Put Reddit dumps in {data / 'reddit'}, GH "
        f"Archive hours in {data / 'github'}, or your own log in {data / '<platform>'}."
    )
