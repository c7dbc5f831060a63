"""Each method's best guesses at the communities a user joins next."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import Workers, unit, workers
from gs_warehouse.prediction.ranking import best_unseen

METHODS = ("centre_of_mass", "collaborative_filtering", "popularity", "random", "blend")


def recommend(
    counts: csr_array,
    vectors: np.ndarray,
    users: np.ndarray,
    seed: int,
    threads: int,
    k: int = 10,
) -> dict[str, np.ndarray]:
    """For each method, k columns for each of the rows `users`, best first."""
    known = counts[users]
    members = np.bincount(counts.indices, minlength=counts.shape[1]).astype(np.float32)
    size = len(members)
    scorers = {
        "centre_of_mass": lambda at: known[at] @ vectors @ vectors.T,
        "popularity": lambda at: np.tile(members, (at.stop - at.start, 1)),
        "random": lambda at: np.random.default_rng([seed, at.start]).random(
            (at.stop - at.start, size), np.float32
        ),
    }
    from gs_warehouse.prediction.als import als_scorer

    with workers(threads) as team:
        scorers["collaborative_filtering"] = als_scorer(counts, known, seed, team, k)
        scorers["blend"] = lambda at: (
            unit(known[at].sqrt() @ vectors) @ vectors.T + 0.1 * np.log1p(members)
        )
        return {m: best_unseen(scorers[m], known, k, team) for m in METHODS}
