"""What researchers write today, as a fair baseline: loop, pandas, gensim, numpy.

python benchmarks/usual_script.py {land,score} WORKSPACE OUTPUT_FOLDER
"""

import gzip
import io
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from backports import zstd
from scipy.sparse import csr_array

from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.train import train

AUTHORS = TrainOptions(trainer="gensim", epochs=1, alpha=0.18, negative=35)
EVENTS = {"PushEvent", "PullRequestEvent", "ForkEvent", "WatchEvent"}


def comments(path: Path) -> Iterator[tuple[Any, ...]]:
    window = {zstd.DecompressionParameter.window_log_max: 31}
    with zstd.open(path, options=window) as file:  # type: ignore[arg-type]
        for line in io.BufferedReader(file, 1 << 20):
            c = json.loads(line)
            time, score = int(c["created_utc"]), c["score"]
            yield c["author"], c["subreddit"], time, c["id"], c["parent_id"], score


def events(path: Path) -> Iterator[tuple[Any, ...]]:
    with gzip.open(path) as file:
        for line in file:
            e = json.loads(line)
            if e["type"] not in EVENTS:
                continue
            if "repo" in e:
                user, repo = e["actor"]["login"], e["repo"]["name"]
            else:
                user, repo = e["actor"], "{owner}/{name}".format(**e["repository"])
            yield user, repo, e["created_at"], e.get("id"), None, None


def land(workspace: Path, output: Path) -> None:
    columns = ["user", "community", "time", "id", "parent_id", "score"]
    for pattern, read in [("reddit/*.zst", comments), ("github/**/*.gz", events)]:
        for path in sorted(workspace.glob(f"data/{pattern}")):
            table = pd.DataFrame(read(path), columns=columns)
            table.to_parquet(output / f"{path.name}.parquet")


def score(output: Path) -> None:
    months = [
        pd.read_parquet(path, columns=["user", "community"]).value_counts()
        for path in output.glob("RC_*.parquet")
    ]
    pairs = pd.concat(months).groupby(level=[0, 1]).sum().reset_index(name="actions")
    pairs = pairs[~pairs.user.isin(["[deleted]", "AutoModerator"])]
    top = pairs.groupby("community").actions.sum().nlargest(10_000).index
    inside = pairs[pairs.community.isin(top)]
    rows, users = pd.factorize(inside.user)
    counts = csr_array(
        (inside.actions.to_numpy(np.float32), (rows, top.get_indexer(inside.community)))
    )
    vectors = train(counts, AUTHORS, os.cpu_count() or 1)

    scores = {}
    for row, user in enumerate(users):
        own = slice(counts.indptr[row], counts.indptr[row + 1])
        weights, known = counts.data[own], vectors[counts.indices[own]]
        if len(weights) >= 3 and weights.sum() >= 10:
            centre = weights @ known
            cosines = known @ centre / np.linalg.norm(centre)
            scores[user] = np.average(cosines, weights=weights)
    pd.Series(scores).to_csv(output / "users.csv")
    scored = pairs.assign(total=pairs.user.map(scores) * pairs.actions).dropna()
    sums = scored.groupby("community")[["total", "actions"]].sum()
    (sums.total / sums.actions).to_csv(output / "communities.csv")


if __name__ == "__main__":
    if sys.argv[1] == "land":
        land(Path(sys.argv[2]), Path(sys.argv[3]))
    else:
        score(Path(sys.argv[3]))
