"""Training on synthetic counts with planted analogies, at the size of the paper.

    python benchmarks/paper_shape.py [--users N] [--communities N] [--pairs N]

Training is timed as a build runs it, with its usability check. Peak memory is the whole
process's so far, the counts and their generation included.
"""

import argparse
import resource
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy.sparse import csr_array

from gs_warehouse.config.resources import available_threads
from gs_warehouse.embedding.analogies import family_accuracy
from gs_warehouse.embedding.fit import fit
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.prediction.recommend import recommend
from gs_warehouse.synthetic.matrix import planted_counts


def report(step: str, began: float) -> None:
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    print(f"{step}: {time.perf_counter() - began:.1f} s, peak {peak / 1e9:.2f} GB")


def write(counts: csr_array, pairs: Any, workspace: Path) -> None:
    """The counts as a plain log, with its analogies."""
    for folder in ("data/shape", "extras"):
        (workspace / folder).mkdir(parents=True)
    cells = counts.tocoo()
    log = {"user": cells.row, "community": cells.col, "count": cells.data}
    pq.write_table(pa.table(log), workspace / "data/shape/pairs.parquet")
    lines = ["family,a,b", *(",".join(map(str, pair)) for pair in pairs)]
    (workspace / "extras/analogies.csv").write_text("\n".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--users", type=int, default=11_400_000)
    parser.add_argument("--communities", type=int, default=40_000)
    parser.add_argument("--pairs", type=int, default=100_000_000)
    parser.add_argument("--threads", type=int, default=available_threads())
    parser.add_argument("--gensim", action="store_true", help="train the baseline too")
    parser.add_argument(
        "--predict", action="store_true", help="time the predictors too"
    )
    parser.add_argument("--write", type=Path, help="only write them to a workspace")
    options = parser.parse_args()

    began = time.perf_counter()
    planted, pairs = planted_counts(options.users, options.communities, options.pairs)
    counts = csr_array(planted)
    actions = counts.data.sum(dtype=np.float64)
    report(f"generate {counts.nnz:,} synthetic pairs, {actions:,.0f} actions", began)
    if options.write:
        write(counts, pairs, options.write)
        return

    trainers = [TrainOptions()] + [TrainOptions(trainer="gensim")] * options.gensim
    for settings in trainers:
        began = time.perf_counter()
        vectors, health, _ = fit(counts, settings, options.threads, settings.trainer)
        report(settings.trainer, began)
        print(
            f"  held-out AUC {health.heldout_auc:.3f}, settling {health.settling:.3f}"
        )
        for family, score in family_accuracy(vectors, pairs, options.threads).items():
            print(f"  {family}: {score}")
    if options.predict:
        began = time.perf_counter()
        users = np.flatnonzero(np.diff(counts.indptr) >= 3)[:10_000]
        recommend(counts, vectors, users, 0, options.threads)
        report(f"predict for {len(users):,} users", began)


if __name__ == "__main__":
    main()
