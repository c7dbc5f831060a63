"""Finds logs that would count an action twice, or two actions as one."""

import glob
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import duckdb
import numpy as np
import pyarrow.parquet as pq

from gs_warehouse.errors import UserError
from gs_warehouse.landing.manifest import SCRATCH, Dump
from gs_warehouse.landing.parts import locate
from gs_warehouse.support import interrupt
from gs_warehouse.workspace import OFFLINE

REPEATED_SHARE = 0.9
FEWEST_REPEATS = 10  # of a partial overlap; fewer can be a file split inside a second
COMPARED = "platform, line, user_name, community, time, actions, id"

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
# Comparing every log with every other would grow with the square of the files. So each
# log looks up who else holds its rarest rows, for as many as ten look-ups a row allow.
# It is then compared in full with the earlier and the later log that hold the most.
SHARED_ROWS = """
with hashed as (
    select rank, hash(user_name, community, time, actions) as act from logs
),
counted as materialized (
    select rank, act, count(*) as repeats
    from hashed
    where act in (select act from hashed group by act having min(rank) < max(rank))
    group by rank, act
),
probes as materialized (
    select rank, act
    from (select rank, act, count(*) over (partition by act) as holders from counted)
    qualify sum(holders) over (partition by rank order by holders, act) - holders
        < 10 * count(*) over (partition by rank)
),
votes as (
    select probes.rank, counted.rank as other, count(*) as repeats
    from probes
    inner join counted on probes.act = counted.act and probes.rank <> counted.rank
    group by probes.rank, other
),
partners as (
    select rank, arg_max(other, (repeats, other)) as other
    from votes
    group by rank, other < rank
),
wanted as materialized (
    select rank, other, act, repeats from counted inner join partners using (rank)
)
select distinct
    greatest(wanted.rank, other),
    least(wanted.rank, other),
    sum(least(wanted.repeats, counted.repeats))
from wanted
inner join counted on wanted.act = counted.act and wanted.other = counted.rank
group by wanted.rank, other
order by all
"""
MISSING_ROWS = """
select count(*) from (
    select 1 from logs
    group by hash(user_name, community, time, actions, id)
    having sum(1 - 2 * rank) < 0
)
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
        if not allow_overlap and (near := _near(old, new)):
            found |= self._repeats(near)
        return {log.path: found[log.path] for log in new if log.path in found}

    def holds(self, new: Dump, old: Dump) -> bool:
        """Whether one dump has every row of another, as often as it does."""
        with self._connect([Named("", new), Named("", old)]) as db:
            return db.execute(MISSING_ROWS).fetchall() == [(0,)]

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
        @lru_cache(8)
        def times(rank: int) -> np.ndarray:
            with locate(self.workspace, logs[rank].dump).open("rb") as part:
                column = pq.ParquetFile(part).read(["time"])["time"]
            return np.sort(column.drop_null())

        def rows_between(rank: int, first: int, last: int) -> int:
            """A log's rows in a period, and its undated ones."""
            start, stop = times(rank).searchsorted([first, last + 1])
            return logs[rank].dump.landed - len(times(rank)) + int(stop - start)

        with self._connect(logs) as db:
            pairs = db.execute(SHARED_ROWS).fetchall()
        found: dict[str, str] = {}
        for newer, older, shared in pairs:
            (path, a), (other, b) = logs[newer], logs[older]
            if path in found or (_has_ids(a) and _has_ids(b)):
                continue
            rows = min(a.landed, b.landed)
            if a.span and b.span and FEWEST_REPEATS <= shared < rows:
                both = max(a.span[0], b.span[0]), min(a.span[1], b.span[1])
                rows = min(rows_between(rank, *both) for rank in (newer, older))
            if shared >= REPEATED_SHARE * rows:
                found[path] = (
                    f"repeats {shared:,} rows of {other}, which would count twice. If "
                    "it takes that file's place, drop the older one with: "
                    f'gs-warehouse forget "{self.workspace}" "{other}". Otherwise '
                    "remove the repeated rows, or set the var allow_overlap if they "
                    "are separate actions."
                )
        return found

    @contextmanager
    def _connect(self, logs: list[Named]) -> Iterator[duckdb.DuckDBPyConnection]:
        """A connection whose view `logs` has the rows, and each log's `rank`."""
        db = duckdb.connect(
            config=OFFLINE
            | {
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
            paths = [glob.escape(str(locate(self.workspace, log.dump))) for log in logs]
            rows = db.read_parquet(paths, hive_partitioning=False)
            rows.select(f"{COMPARED}, file_index::integer as rank").create_view("logs")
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


def _has_ids(dump: Dump) -> bool:
    return dump.with_ids == dump.landed


def _near(old: list[Named], new: list[Named]) -> list[Named]:
    """The logs that could share rows with a new one, which ids would not merge."""
    logs = old + new
    groups = [[log for log in logs if log.dump.months[-1][0] is None]]
    end = None
    for span, rank in sorted(
        (n.dump.span, i) for i, n in enumerate(logs) if n.dump.span
    ):
        if end is None or span[0] > end:
            groups.append([])
            end = span[1]
        groups[-1].append(logs[rank])
        end = max(end, span[1])
    fresh = {log.path for log in new}
    near = {
        log.path
        for group in groups
        if len(group) > 1
        and any(log.path in fresh for log in group)
        and not all(_has_ids(log.dump) for log in group)
        for log in group
    }
    return [log for log in logs if log.path in near]
