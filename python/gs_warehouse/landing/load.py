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
from gs_warehouse.landing import manifest, parts, pool, renames, store, task
from gs_warehouse.landing.columns import mixed_headers
from gs_warehouse.landing.logs import is_current
from gs_warehouse.landing.manifest import Dump, File, Key, Manifest
from gs_warehouse.landing.options import ReadOptions
from gs_warehouse.landing.overlap import Checker, Named
from gs_warehouse.landing.reconcile import Fate, fate, principals, reconcile
from gs_warehouse.landing.scan import REFUSED, Entry, folders, partition, scan
from gs_warehouse.landing.streams import checksums
from gs_warehouse.support.progress import progress_bar

Options = Callable[[str], ReadOptions | None]  # None leaves a platform as it is
RunTasks = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]

SAVE_SECONDS, SAVE_BYTES = 5, 64 << 20  # a kill loses little more work than this
OUTSIDE = (
    "is not in a platform's folder. Move it to data/reddit/, data/github/, or a "
    "folder of data/ named after your own platform."
)
NEEDED_AGAIN = (
    "is needed again, because a setting on how it is read has changed. Put the file "
    "back, undo the change, or drop its data with gs-warehouse forget."
)
DAMAGED = (
    "was landed in {}, which is now damaged or missing. Put the file back, restore "
    "that part from a backup, or drop its data with gs-warehouse forget."
)
UNCLEAR = (
    "has new content that neither covers the old content's period nor lies outside "
    "it. To count both, rename the file. To count the new content alone, drop the old "
    'with: gs-warehouse forget "{}" "{}"'
)


def land(
    workspace: Path,
    options: Options,
    threads: int,
    memory_bytes: int,
    run_tasks: RunTasks | None = None,
) -> None:
    """Land every new or changed dump; then raise one error for all that failed.

    On return, landed/parts/ holds just the parts that count, each checked and in this
    format. `run_tasks(function, tasks)` yields the results in any order. It may run
    them on other machines that see the workspace at the same path.
    """
    workspace = workspace.absolute()
    entries = scan(workspace)
    local = partial(pool.run_locally, threads=threads, memory_bytes=memory_bytes)
    with store.editing(workspace) as state:
        state = renames.follow(workspace, state, entries)
        landing = Landing(state, options, Checker(workspace, threads, memory_bytes))
        if unread := landing.recognise(entries):
            plural = "" if len(unread) == 1 else "s"
            print(f"Reading {len(unread):,} dump{plural}.", file=sys.stderr)
            landing.read(unread, run_tasks or local)
        landing.settle()
        landing.upgrade()
    if problems := landing.problems:
        lines = "".join(f"\n  {path} {problems[path]}" for path in sorted(problems))
        count = "1 file" if len(problems) == 1 else f"{len(problems):,} files"
        raise UserError(f"{count} could not be loaded; any others are landed:{lines}")


class Landing:
    """One run: recognise the files, read the rest, settle, and upgrade old parts."""

    def __init__(self, state: Manifest, options: Options, checker: Checker) -> None:
        self.workspace = checker.workspace
        self.state = state
        platforms = folders(self.workspace) | {dump.platform for dump in state.dumps}
        given = {platform: options(platform) for platform in platforms}
        self.options = {p: _read_options(own) for p, own in given.items() if own}
        self.checker = checker
        self.resting = platforms - self.options.keys()
        self.present = [
            file
            for file in state.files
            if file.platform in self.resting and not file.deleted
        ]
        self.unsaved: list[tuple[File, Dump]] = []
        self.problems: dict[str, str] = {}
        self.landed = {dump.key: dump for dump in state.dumps}
        dumps = [
            d for _, d in state.pending if d.platform in self.options
        ] + state.dumps
        self.sound = parts.sound(self.workspace, dumps, checker.threads)
        self.usable: dict[Key, Dump] = {
            dump.key: dump
            for dump in sorted(dumps, key=lambda dump: not dump.stale)
            if dump.name in self.sound
            and (
                dump.platform in self.resting
                or is_current(dump, self.options[dump.platform])
            )
        }

    def recognise(self, entries: list[Entry]) -> list[Entry]:
        """Note the files whose content is known, and return those to read."""
        done = {key for key, dump in self.usable.items() if not dump.stale}
        done |= {f.key for f in self.state.files if f.ignored} - self.landed.keys()
        known = [
            replace(file, deleted=False, ignored=None)
            for file in self.state.files + [file for file, _ in self.state.pending]
            if file.dump and file.key in done
        ]
        unchanged = {(file.path, file.size, file.mtime): file for file in known}
        alike = {_likeness(file, file.checksum): file for file in known}
        sizes = {(file.platform, file.size) for file in known}
        unread: list[Entry] = []
        doubtful: list[Entry] = []
        for entry in entries:
            platform, path, _, size, mtime, ignored = entry
            if platform in self.resting:
                continue
            if ignored in REFUSED:
                self.problems[path] = ignored
            elif ignored:
                self.present.append(File(platform, path, size, mtime, ignored=ignored))
            elif not platform:
                self.problems[path] = OUTSIDE
            elif (path, size, mtime) in unchanged:
                self.present.append(unchanged[path, size, mtime])
            else:
                (doubtful if (platform, size) in sizes else unread).append(entry)
        for entry, checksum in checksums(doubtful):
            if same := alike.get(_likeness(entry, checksum)):
                self.present.append(replace(same, path=entry.path, mtime=entry.mtime))
            else:
                unread.append(entry)
        return unread

    def read(self, entries: list[Entry], run_tasks: RunTasks) -> None:
        """Read the files, largest first, saving the finished ones as pending."""
        scratch = self.workspace / manifest.SCRATCH
        tasks = [
            task.Task(
                self.workspace, e, self.options[e.platform], scratch / f"{i}.meter"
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
                    was = self.usable.get(dump.key)
                    if not was or was.stale or was.version != dump.version:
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

    def settle(self) -> None:
        """Make the finished reads count, except those that clash with others."""
        before = self.state
        judge = cache(self._fate)
        while True:
            failures = len(self.problems)
            files, overwritten = reconcile(before.files, self.present, self.problems)
            fates = {old: judge(old, heir) for old, heir in overwritten}
            for old, heir in overwritten:
                if fates[old] is Fate.UNCLEAR:
                    self.problems[heir.path] = UNCLEAR.format(self.workspace, old.path)
            if len(self.problems) > failures:
                continue
            files = [file for file in files if fates.get(file, Fate.KEPT) is Fate.KEPT]
            principal = principals(files)
            dumps = {
                key: self.landed[key]
                if file.path in self.problems or key not in self.usable
                else self.usable[key]
                for key, file in sorted(principal.items())
            }
            logs = defaultdict(list)
            for key, dump in dumps.items():
                if dump.reading and dump.landed and dump is self.usable.get(key):
                    logs[dump.platform].append(Named(principal[key].path, dump))
            self._refuse_clashes(logs)
            if len(self.problems) == failures:
                break
        for key in principal.keys() - self.usable.keys():
            dump = dumps[key]
            why = NEEDED_AGAIN if dump.name in self.sound else DAMAGED.format(dump.part)
            self.problems.setdefault(principal[key].path, why)
        allowed = [p for p in sorted(logs) if self._may_overlap(p, logs[p])]
        refused = [file for file in self.present if file.path in self.problems]
        aside = [(f, self.landed[f.key]) for f in fates if fates[f] is Fate.REPLACED]
        after = Manifest(
            files,
            list(dumps.values()),
            [(f, self.usable[f.key]) for f in refused if self._is_new(f.key, dumps)],
            [(f, d) for f, d in before.replaced + aside if f.key not in dumps],
            allowed,
        )
        spare = {file.key for file in fates if fates[file] is Fate.SPARE}
        self.state = store.commit(self.workspace, before, after, spare)

    def _is_new(self, key: Key, counted: dict[Key, Dump]) -> bool:
        return key in self.usable and self.usable[key] is not counted.get(key)

    def _fate(self, old: File, heir: File) -> Fate:
        if old.checksum == heir.checksum:  # the same file, with other folders read
            return Fate.SPARE
        was, new = self.landed[old.key], self.usable[heir.key]
        can_compare = was.name in self.sound
        return fate(was, new, lambda: can_compare and self.checker.holds(new, was))

    def _refuse_clashes(self, logs: dict[str, list[Named]]) -> None:
        """Fail the new logs that clash with others, and their copies."""
        refused: dict[Key, str] = {}
        for platform, own in logs.items():
            if not (options := self.options.get(platform)):
                continue
            old = [n for n in own if n.dump is self.landed.get(n.dump.key)]
            new = [n for n in own if n.dump is not self.landed.get(n.dump.key)]
            clashes = self.checker.problems(old, new, options.allow_overlap)
            readings = {n.path: n.dump.reading for n in old + new if n.dump.reading}
            clashes |= mixed_headers(readings, options.columns)
            refused |= {n.dump.key: clashes[n.path] for n in new if n.path in clashes}
        self.problems |= {
            file.path: refused[file.key] for file in self.present if file.key in refused
        }

    def _may_overlap(self, platform: str, logs: list[Named]) -> bool:
        """Check the logs that came in unchecked, once overlap is not allowed."""
        if platform in self.resting:
            return platform in self.state.overlap_allowed
        if self.options[platform].allow_overlap:
            return True
        if platform not in self.state.overlap_allowed:
            return False
        clashes = self.checker.problems([], logs, allow_overlap=False)
        self.problems |= clashes
        return bool(clashes)

    def upgrade(self) -> None:
        """Rewrite the parts of format 1 that were not read again from their files."""
        principal = principals(self.state.files)
        old = [d for d in self.state.dumps if not d.checksum and d.name in self.sound]
        if not old:
            return
        new: dict[Key, Dump] = {}
        next_save = time.monotonic() + SAVE_SECONDS
        with progress_bar("Upgrading landed/", len(old), "part") as bar:
            for dump in old:
                file = principal[dump.key]
                try:
                    new[dump.key] = parts.rewrite(self.workspace, file, dump)
                except parts.DamagedError:
                    self.problems.setdefault(file.path, DAMAGED.format(dump.part))
                bar.update()
                if dump is old[-1] or time.monotonic() >= next_save:
                    dumps = [new.get(d.key, d) for d in self.state.dumps]
                    after = replace(self.state, dumps=dumps)
                    self.state = store.commit(
                        self.workspace, self.state, after, new=new.values()
                    )
                    new, next_save = {}, time.monotonic() + SAVE_SECONDS


def _likeness(file: File | Entry, checksum: str) -> tuple[str, ...]:
    """What two files must share to land the same rows."""
    return file.platform, checksum, str(partition(file.path))


def _read_options(settings: ReadOptions) -> ReadOptions:
    """Just the reading options, as a subclass may not exist on an executor."""
    return ReadOptions(
        **{name: getattr(settings, name) for name in ReadOptions.model_fields}
    )
