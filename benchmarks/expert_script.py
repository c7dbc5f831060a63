"""What an expert would write once: zstd into a DuckDB group-by, our trainer, scipy.

python benchmarks/expert_script.py WORKSPACE OUTPUT_FOLDER
"""

import os
import subprocess
import sys
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.train import train

PAIRS = """
    create table pairs as
    select author, subreddit, count(*) as actions
    from read_json(?, format = 'newline_delimited',
        columns = {author: 'varchar', subreddit: 'varchar'})
    where author not in ('[deleted]', 'AutoModerator')
    group by all
"""
NUMBERED = """
    create table communities as
    select subreddit, row_number() over (order by sum(actions) desc) - 1 as place
    from pairs group by subreddit;
    create table users as
    select author, row_number() over () - 1 as number from pairs group by author;
    select number::int as number, place::int as place, actions::float as actions
    from pairs join users using (author) join communities using (subreddit)
"""

workspace, output = map(Path, sys.argv[1:])
dumps = sorted(workspace.glob("data/reddit/*.zst"))
db = duckdb.connect()
with subprocess.Popen(
    ["zstd", "-dc", "--long=31", *dumps], stdout=subprocess.PIPE
) as zstd:
    assert zstd.stdout
    db.execute(PAIRS, [f"/dev/fd/{zstd.stdout.fileno()}"])
cells = db.execute(NUMBERED).fetchnumpy()
everywhere = csr_array((cells["actions"], (cells["number"], cells["place"])))
counts = everywhere[:, :10_000]
vectors = train(counts, TrainOptions(), os.cpu_count() or 1)

totals = counts.sum(axis=1)
scored = np.flatnonzero((np.diff(counts.indptr) >= 3) & (totals >= 10))
scores = np.linalg.norm(counts[scored] @ vectors, axis=1) / totals[scored]
members = everywhere[scored]
means = scores @ members / np.maximum(members.sum(axis=0), 1)
users = db.sql("select author from users order by number").df().author
communities = db.sql("select subreddit from communities order by place").df().subreddit
pd.Series(scores, users[scored]).to_csv(output / "users.csv")
pd.Series(means, communities).to_csv(output / "communities.csv")
