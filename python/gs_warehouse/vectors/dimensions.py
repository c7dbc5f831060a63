"""Social dimensions, after Waller and Anderson, Nature 2021."""

import numpy as np

PAIRS = 10
NEIGHBOURS = 10


def aligned_pairs(
    vectors: np.ndarray, neighbours: np.ndarray, cosines: np.ndarray, a: int, b: int
) -> list[tuple[int, int, float]]:
    """The seed and the pairs of neighbours best aligned with it, none overlapping.

    Alignment is the cosine between a pair's difference and the seed's. A pair that
    points away from the seed is never taken, so a tiny vocabulary may give fewer.
    """
    neighbours, cosines = neighbours[:, :NEIGHBOURS], cosines[:, :NEIGHBOURS]
    along = _project(vectors, [a], [b])
    distances = np.sqrt(np.maximum(2 - 2 * cosines.astype(np.float64), 1e-6))
    alignments = ((along[neighbours] - along[:, None]) / distances).ravel()
    pairs, used = [(a, b, 1.0)], {a, b}
    for best in np.argsort(-alignments, kind="stable"):
        if len(pairs) == PAIRS or alignments[best] <= 0:
            break
        first, second = int(best // neighbours.shape[1]), int(neighbours.flat[best])
        if used.isdisjoint((first, second)):
            used |= {first, second}
            pairs.append((first, second, min(float(alignments[best]), 1.0)))
    return pairs


def standard_scores(vectors: np.ndarray, a: list[int], b: list[int]) -> np.ndarray:
    """Each vector's place along the summed differences, in standard deviations."""
    along = _project(vectors, a, b)
    return (along - along.mean()) / along.std()


def _project(vectors: np.ndarray, a: list[int], b: list[int]) -> np.ndarray:
    direction = (vectors[b].astype(np.float64) - vectors[a]).sum(axis=0)
    return vectors @ (direction / np.linalg.norm(direction))
