"""Weighted sums of vectors: the one part of a score that SQL does slowly.

Group g holds the members `offsets[g]:offsets[g + 1]`; member i stands for
`weights[i] * vectors[rows[i]]`. Sums are kept in float64, so that their order
does not show in a rounded score.
"""

import numpy as np
from numpy.typing import NDArray

from gs_warehouse.support.jit import kernel


@kernel()
def sums(
    offsets: NDArray[np.int64],
    rows: NDArray[np.int64],
    weights: NDArray[np.float64],
    vectors: NDArray[np.float32],
) -> NDArray[np.float64]:
    """Each group's sum."""
    totals = np.zeros((len(offsets) - 1, vectors.shape[1]))
    for group in range(len(totals)):
        total = totals[group]
        for member in range(offsets[group], offsets[group + 1]):
            vector, weight = vectors[rows[member]], weights[member]
            for axis in range(len(total)):
                total[axis] += weight * vector[axis]
    return totals


@kernel(fastmath=True)
def norms_without(
    offsets: NDArray[np.int64],
    rows: NDArray[np.int64],
    weights: NDArray[np.float64],
    vectors: NDArray[np.float32],
) -> NDArray[np.float64]:
    """For each member, the length of the sum of the rest of its group."""
    totals = sums(offsets, rows, weights, vectors)
    squares = np.zeros(len(rows))
    for group in range(len(totals)):
        total = totals[group]
        for member in range(offsets[group], offsets[group + 1]):
            vector, weight, square = vectors[rows[member]], weights[member], 0.0
            for axis in range(len(total)):
                square += (total[axis] - weight * vector[axis]) ** 2
            squares[member] = square
    return np.sqrt(squares)


@kernel(fastmath=True)
def moments(
    offsets: NDArray[np.int64],
    rows: NDArray[np.int64],
    weights: NDArray[np.float64],
    vectors: NDArray[np.float32],
    square_weights: NDArray[np.float64],
) -> NDArray[np.float64]:
    """For each group, the length of its sum, and its spread.

    The spread adds up, over members, the square weight times the squared gap between
    the member's cosine to the sum and the weighted mean of those cosines.
    """
    totals = sums(offsets, rows, weights, vectors)
    found = np.zeros((len(totals), 2))
    for group in range(len(totals)):
        total, first, last = totals[group], offsets[group], offsets[group + 1]
        square, spread = np.sum(total * total), 0.0
        mean = square / max(weights[first:last].sum(), 1e-300)
        for member in range(first, last):
            vector, product = vectors[rows[member]], 0.0
            for axis in range(len(total)):
                product += total[axis] * vector[axis]
            spread += square_weights[member] * (product - mean) ** 2
        found[group] = np.sqrt(square), spread / max(square, 1e-300)
    return found
