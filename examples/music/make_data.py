"""Writes synthetic plays and tracks to exports/: `python make_data.py [MONTHS]`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from gs_warehouse.synthetic.generate import generate

months = int(sys.argv[1]) if sys.argv[1:] else 12
Path("exports").mkdir(exist_ok=True)
with TemporaryDirectory() as folder:
    generate(
        Path(folder), 80_000, platform="music", months=12, only_months=range(months)
    )
    log = duckdb.read_parquet(f"{folder}/data/music/*.parquet").project(
        "user as listener, community as artist, time as played_at, "
        "community || ' no. ' || hash(id) % 5 as track"
    )
    log.project("listener, track, played_at").write_parquet("exports/plays.parquet")
    log.project("track, artist").distinct().write_parquet("exports/tracks.parquet")
