"""Each method's best guesses at the communities a user joins next."""

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import unit, with_values, workers
from gs_warehouse.prediction.als import als_scorer
from gs_warehouse.prediction.blend import blend_scorer
from gs_warehouse.prediction.ranking import Scorer, best_unseen
from gs_warehouse.prediction.split import split

METHODS = (
    "centre_of_mass",
    "collaborative_filtering",
    "popularity",
    "random",
    "blend",
    "recommend",
)
# The `recommend` macros add this many times ln(users) to a cosine.
SIZE_WEIGHT = 0.2


def recommend(
    counts: csr_array,
    vectors: np.ndarray,
    users: np.ndarray,
    seed: int,
    threads: int,
    k: int = 10,
) -> dict[str, np.ndarray]:
    """For each of METHODS, k columns for each of the rows `users`, best first.

    No user is offered a community they are in, and -1 pads a list that runs out.
    Of equal scores the earlier column comes first.
    """
    if not len(users) or not counts.nnz:
        return {method: np.full((len(users), k), -1, np.int32) for method in METHODS}
    known, data = counts[users], split(counts, users, seed)
    members = with_values(counts, 1).sum(axis=0)

    bonus = SIZE_WEIGHT * np.log(np.maximum(members, 1))

    def cosines(at: slice) -> np.ndarray:
        return unit(known[at] @ vectors) @ vectors.T

    def random(at: slice) -> np.ndarray:
        return np.random.default_rng([seed, at.start]).random(
            known[at].shape, np.float32
        )

    with workers(threads) as team:
        scorers: dict[str, Scorer] = {
            "centre_of_mass": cosines,
            "collaborative_filtering": als_scorer(data, seed, team, k),
            "popularity": lambda at: np.tile(members, (at.stop - at.start, 1)),
            "random": random,
            "blend": blend_scorer(data, known, seed, team, k),
            "recommend": lambda at: cosines(at) + bonus,
        }
        return {name: best_unseen(scorers[name], known, k, team) for name in METHODS}
