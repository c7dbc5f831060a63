"""Finds logs that would count an action twice, or two actions as one."""

import glob
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import duckdb

from gs_warehouse import interrupt
from gs_warehouse.errors import UserError
from gs_warehouse.landing.manifest import SCRATCH, Dump

REPEATED_SHARE = 0.9
FEWEST_REPEATS = 10  # of a partial overlap; fewer can be a file split inside a second

CLASHING_IDS = """
with named as (
    select
        id, rank, line,
        hash(lower(user_name), lower(community), time, actions) as act
    from logs
    where id is not null and not (platform = 'reddit' and user_name = '[deleted]')
),
clashes as (
    select id, arg_min((act, rank, line), (rank, line)) as earliest
    from named
    where id in (select id from named group by id having min(act) <> max(act))
    group by id
)
select rank, min((line, earliest[2], earliest[3]))
from named inner join clashes using (id)
where act <> earliest[1]
group by rank
"""
SHARED_ROWS = """
with hashed as (
    select rank, hash(user_name, community, time, actions) as act from logs
),
counted as (
    select rank, act, count(*) as repeats
    from hashed
    where act in (select act from hashed group by act having min(rank) < max(rank))
    group by rank, act
)
select newer.rank, older.rank, sum(least(newer.repeats, older.repeats))
from counted as newer
inner join counted as older on newer.act = older.act and newer.rank > older.rank
group by all
order by all
"""


class Named(NamedTuple):
    """A log, and the path to call it by."""

    path: str
    dump: Dump


class Checker(NamedTuple):
    """Compares the logs of a platform in a DuckDB of its own."""

    workspace: Path
    threads: int
    memory_bytes: int

    def problems(
        self, old: list[Named], new: list[Named], allow_overlap: bool
    ) -> dict[str, str]:
        """What is wrong with each new log, given the old ones and those before it."""
        new = sorted(new, key=lambda n: (n.dump.landed, n.dump.span or (), n.path))
        found: dict[str, str] = {}
        if any(log.dump.with_ids for log in new):
            found |= self._clashing_ids([n for n in old + new if n.dump.with_ids])
        if not allow_overlap:
            near = [a for a in old if any(_may_repeat(a.dump, b.dump) for b in new)]
            near += [
                a for a in new if any(_may_repeat(a.dump, b.dump) for b in near + new)
            ]
            found |= self._repeats(near) if near else {}
        return {log.path: found[log.path] for log in new if log.path in found}

    def _clashing_ids(self, logs: list[Named]) -> dict[str, str]:
        with self._connect(logs) as db:
            clashes = db.execute(CLASHING_IDS).fetchall()
        return {
            logs[rank].path: f"gives the action at line {line} the id of a different "
            f"one, at line {first} of {logs[other].path}. If its ids do not each name "
            "one action, as with row numbers, set the var columns to {id: null}. If "
            "it corrects the other file, forget that one."
            for rank, (line, other, first) in clashes
        }

    def _repeats(self, logs: list[Named]) -> dict[str, str]:
        found: dict[str, str] = {}
        with self._connect(logs) as db:
            for newer, older, shared in db.execute(SHARED_ROWS).fetchall():
                (path, a), (other, b) = logs[newer], logs[older]
                if path in found or not _may_repeat(a, b):
                    continue
                rows = min(a.landed, b.landed)
                if a.span and b.span and FEWEST_REPEATS <= shared < rows:
                    both = max(a.span[0], b.span[0]), min(a.span[1], b.span[1])
                    rows = db.execute(
                        "select min(n) from (select count(*) as n from logs where rank "
                        "in (?, ?) and (time between ? and ? or time is null) "
                        "group by rank)",
                        [newer, older, *both],
                    ).fetchall()[0][0]
                if shared >= REPEATED_SHARE * rows:
                    found[path] = (
                        f"repeats {shared:,} rows of {other}, which would count twice. "
                        "If it takes that file's place, drop the older one with: "
                        f'gs-warehouse forget "{self.workspace}" "{other}". Otherwise '
                        "remove the repeated rows, or set the var allow_overlap if "
                        "they are separate actions."
                    )
        return found

    @contextmanager
    def _connect(self, logs: list[Named]) -> Iterator[duckdb.DuckDBPyConnection]:
        """A connection whose view `logs` has the rows, and each log's `rank`."""
        db = duckdb.connect(
            config={
                "threads": self.threads,
                "memory_limit": f"{self.memory_bytes // 2}B",
                "temp_directory": str(self.workspace / SCRATCH / "spill"),
            }
        )
        done = threading.Event()

        def watch() -> None:
            while not done.wait(0.2):
                if interrupt.requested.is_set():
                    db.interrupt()

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            paths = [glob.escape(str(self.workspace / log.dump.part)) for log in logs]
            rows = db.read_parquet(paths, hive_partitioning=False)
            rows.select("*, file_index::integer as rank").create_view("logs")
            yield db
        except (duckdb.OutOfMemoryException, duckdb.IOException) as error:
            raise UserError(
                f"Cannot compare the logs for repeated rows ({error}). Free some disk "
                "space or raise the memory limit, then build again."
            ) from error
        finally:
            done.set()
            watcher.join()
            db.close()
            interrupt.check()


def _may_repeat(a: Dump, b: Dump) -> bool:
    """Whether two logs can share rows that their ids would not merge."""
    if a is b or (a.with_ids == a.landed and b.with_ids == b.landed):
        return False
    if a.months[-1][0] is None and b.months[-1][0] is None:
        return True
    return bool(a.span and b.span and a.span[0] <= b.span[1] and b.span[0] <= a.span[1])
