"""Running the command and reading its warehouse, as a user would."""

import subprocess
import sys
from pathlib import Path

import duckdb

BIN = Path(sys.executable).parent
# The demo's music by year, for `score_slices`.
SLICED = """
    select * replace ({weight} as weight), year(time) as slice
    from actions where platform = 'music'
"""
WEIGHTS = {"plain": "weight", "weighted": "0.5 + second(time) / 7"}


def run(*arguments, check=True, **options):
    """Run `gs-warehouse`; stdout and stderr come back together as `.stdout`."""
    done = subprocess.run(
        [BIN / "gs-warehouse", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **options,
    )
    assert "Traceback" not in done.stdout, done.stdout
    assert not check or done.returncode == 0, done.stdout
    return done


def build(workspace, *flags, check=True):
    return run("build", workspace, *flags, check=check)


def frame(workspace, sql):
    with duckdb.connect(workspace / "warehouse.duckdb", read_only=True) as connection:
        return connection.sql(sql).df()


def rows(workspace, sql):
    with duckdb.connect(workspace / "warehouse.duckdb", read_only=True) as connection:
        return connection.sql(sql).fetchall()
