"""The cores and memory that a build may use."""

import os
from dataclasses import dataclass
from pathlib import Path

import psutil

CGROUP = Path("/sys/fs/cgroup")
OWN_CGROUP = Path("/proc/self/cgroup")


@dataclass(frozen=True)
class Resources:
    """One memory cap, shared out between DuckDB and Python by turns.

    The shares leave a margin for the interpreter, and for what DuckDB allocates
    outside its own limit.
    """

    threads: int
    memory_bytes: int
    batch_rows: int | None = None

    @property
    def sql_bytes(self) -> int:
        """DuckDB's limit while a SQL model runs."""
        return int(self.memory_bytes * 0.6)

    @property
    def idle_sql_bytes(self) -> int:
        """DuckDB's limit while a Python model runs."""
        return int(self.memory_bytes * 0.2)

    @property
    def python_bytes(self) -> int:
        """What landing or training may hold."""
        return int(self.memory_bytes * 0.65)

    @property
    def user_batch_rows(self) -> int:
        """Rows in a batch of users: as many as fit, since each batch scans them all."""
        return self.batch_rows or self.sql_bytes // 200

    @property
    def month_batch_rows(self) -> int:
        """Records in a batch of months. A larger month is a batch by itself."""
        return self.batch_rows or min(self.sql_bytes // 400, 10_000_000)


def available_threads() -> int:
    """Cores, after CPU affinity and any container quota."""
    from joblib import cpu_count

    return int(cpu_count())


def available_memory(cgroup: Path = CGROUP, own: Path = OWN_CGROUP) -> int:
    """Physical memory, or less where a container or a batch job sets a limit."""
    limits = [psutil.virtual_memory().total]
    for line in own.read_text().splitlines() if own.exists() else []:
        _, controller, group = line.split(":", 2)
        name = "memory.limit_in_bytes" if controller == "memory" else "memory.max"
        for folder in (Path(group), *Path(group).parents):
            file = cgroup / controller / str(folder).lstrip(os.sep) / name
            if file.exists() and (text := file.read_text().strip()).isdigit():
                limits.append(int(text))
    return min(limits)
