"""Social dimensions, after Waller and Anderson, Nature 2021."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from gs_warehouse.embedding.arrays import unit

PAIRS = 10
NEIGHBOURS = 10


class Dimension(NamedTuple):
    """The pairs behind a dimension, the seed first, and each community's score."""

    a: list[int]
    b: list[int]
    alignments: np.ndarray  # The cosine between each pair's difference and the seed's.
    scores: np.ndarray  # In standard deviations; all zero if there is no direction.


def widen(vectors: np.ndarray, neighbours: np.ndarray, a: int, b: int) -> Dimension:
    """Add to the seed the pairs of neighbours that go furthest its way, none twice.

    Pairs rank by the dot product of their difference with the seed's. One that points
    away from the seed is never taken, so a tiny vocabulary may give fewer.
    """
    vectors, neighbours = vectors.astype(np.float64), neighbours[:, :NEIGHBOURS]
    along = vectors @ (vectors[b] - vectors[a])
    products = (along[neighbours] - along[:, None]).ravel()
    firsts, seconds = [a], [b]
    for best in np.argsort(-products, kind="stable"):
        if len(firsts) == PAIRS or products[best] <= 0:
            break
        first, second = int(best // neighbours.shape[1]), int(neighbours.flat[best])
        if {first, second}.isdisjoint(firsts + seconds):
            firsts.append(first)
            seconds.append(second)
    steps = vectors[seconds] - vectors[firsts]
    directions = unit(steps)
    scores = vectors @ steps.sum(axis=0)
    standard = (scores - scores.mean()) / max(scores.std(), 1e-30)
    return Dimension(
        firsts, seconds, (directions @ directions[0]).clip(-1, 1), standard
    )


def reliability(versions: list[Dimension]) -> float:
    """The lowest correlation between the scores of any two versions of a dimension."""
    twos = combinations(versions, 2)
    return float(min(np.mean(one.scores * other.scores) for one, other in twos))
