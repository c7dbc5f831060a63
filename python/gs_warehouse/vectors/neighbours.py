"""Each community's nearest neighbours by cosine, exactly."""

import numpy as np

from gs_warehouse.embedding.arrays import unit, workers

BLOCK_ROWS = 256
GROUPS = 512


def nearest(vectors: np.ndarray, k: int, threads: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows and cosines of the `k` nearest others, best first, the lower row on ties.

    With `k` or fewer vectors, every other one is a neighbour.
    """
    size = len(vectors)
    k = min(k, size - 1)
    if k < 1:
        return np.empty((size, 0), np.int32), np.empty((size, 0), np.float32)
    vectors = unit(vectors)
    groups = min(size, max(GROUPS, 4 * k))

    def block(at: slice) -> tuple[np.ndarray, np.ndarray]:
        cosines = vectors[at] @ vectors.T
        np.fill_diagonal(cosines[:, at], -np.inf)
        # The k-th best of some groups' maxima is a floor that few others pass, and
        # is far cheaper than partitioning whole rows.
        grouped = cosines[:, : size - size % groups].reshape(len(cosines), -1, groups)
        floor = np.partition(grouped.max(axis=1), -k, axis=1)[:, -k]
        row, column = np.divmod(np.flatnonzero(cosines >= floor[:, None]), size)
        passed = cosines[row, column]
        starts = np.searchsorted(row, np.arange(len(cosines)))
        best = np.lexsort((-passed, row))[starts[:, None] + np.arange(k)]
        return column[best].astype(np.int32), passed[best].clip(-1, 1)

    with workers(threads) as team:
        indices, cosines = zip(*team.chunks(block, size, BLOCK_ROWS), strict=True)
    return np.concatenate(indices), np.concatenate(cosines)
