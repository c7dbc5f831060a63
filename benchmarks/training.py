"""The block trainer beside the gensim baseline, on built workspaces.

    python benchmarks/training.py WORKSPACE... [--platform reddit] [--threads N]

Both train on the same matrix and cores in one run. Times include each trainer's own
preparation, but not the one-off compilation and imports. Accuracy is the mean over
families, on questions made only of pairs that tuning never sees.
"""

import argparse
import csv
import time
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.config.resources import available_threads
from gs_warehouse.embedding.analogies import family_accuracy, is_tuning_pair
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.train import train
from gs_warehouse.warehouse.training import training_input

SEED_PAIRS = Path(__file__).parents[1] / "seeds" / "analogy_pairs.csv"
EXAMPLE_USERS = {
    "generalist": ("china", "nba", "buddhism", "startrek"),
    "specialist": ("fitness", "powerlifting", "bodybuilding", "weightroom"),
}


def report_pairs(platform: str, rows: dict[str, int]) -> list[tuple[str, int, int]]:
    with SEED_PAIRS.open(encoding="utf-8") as file:
        seeds = [row for row in csv.DictReader(file) if row["platform"] == platform]
    named = [(row["family"], row["a"].lower(), row["b"].lower()) for row in seeds]
    return [
        (family, rows[a], rows[b])
        for family, a, b in named
        if a in rows and b in rows and not is_tuning_pair(a, b)
    ]


def compare(counts: csr_array, names: list[str], platform: str, threads: int) -> None:
    rows = {name.lower(): row for row, name in enumerate(names)}
    pairs = report_pairs(platform, rows)
    seconds = {}
    for options in (TrainOptions(trainer="block"), TrainOptions(trainer="gensim")):
        train(csr_array(np.ones((4, 4), np.float32)), options, threads, "warm-up")
        began, cpu = time.perf_counter(), time.process_time()
        vectors = train(counts, options, threads, options.trainer)
        seconds[options.trainer] = time.perf_counter() - began
        cpu = time.process_time() - cpu
        print(
            f"  {options.trainer}: {seconds[options.trainer]:.1f} s ({cpu:.1f} CPU s)"
        )
        for family, score in family_accuracy(vectors, pairs, threads).items():
            print(f"    {family}: {score}")
        for user, communities in EXAMPLE_USERS.items():
            if rows.keys() >= set(communities):
                centre = vectors[[rows[name] for name in communities]].mean(axis=0)
                print(f"    example {user}: {np.linalg.norm(centre):.2f}")
    print(f"  block is {seconds['gensim'] / seconds['block']:.1f}x as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("workspaces", nargs="+", type=Path)
    parser.add_argument("--platform", default="reddit")
    parser.add_argument("--threads", type=int, default=available_threads())
    options = parser.parse_args()
    for workspace in options.workspaces:
        counts, names = training_input(workspace, options.platform)
        print(
            f"{workspace}: {counts.shape[0]:,} users, {len(names):,} communities, "
            f"{counts.nnz:,} pairs, {options.threads} threads"
        )
        compare(counts, names, options.platform, options.threads)


if __name__ == "__main__":
    main()
