"""Starting vectors from the positive PMI of co-membership.

They are its leading eigenvectors, plus a random sketch of what those leave out.
"""

import numpy as np
import scipy.linalg
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import Workers, unit, within_budget, without
from gs_warehouse.support.jit import kernel

USER_COMMUNITIES = 100
CO_MEMBERSHIPS = 100_000_000
POWER_STEPS = 3
EIGENVALUE_POWER = 0.4
SKETCH_STEPS = 2
CROWDED = 270  # communities to a dimension
EXTRA = 10
ROWS = 512


def starting_vectors(
    counts: csr_array,
    users: np.ndarray,
    dimensions: int,
    rng: np.random.Generator,
    team: Workers,
) -> np.ndarray:
    """Vectors from as many of the shuffled `users` as a fixed budget allows.

    The more communities share a dimension, the less the eigenvectors tell. The sketch
    then counts for more, and the vectors are shorter, so training moves them further.
    """
    pieces = positive_pmi(_sample(counts, users, rng), team)
    size = counts.shape[1]

    def times(dense: np.ndarray) -> np.ndarray:
        dense = np.ascontiguousarray(dense)
        return np.vstack(
            team.chunks(lambda at: _times(*pieces[at.start // ROWS], dense), size, ROWS)
        )

    basis = rng.standard_normal((size, min(size, dimensions + EXTRA)), np.float32)
    noise = 1e-4 * basis[:, :dimensions]  # A direction for communities not sampled.
    for _ in range(POWER_STEPS):
        basis = _orthonormal(times(basis))
    image = times(basis)
    values, rotation = scipy.linalg.eigh(basis.T @ image)
    values, rotation = values[::-1][:dimensions], rotation[:, ::-1][:, :dimensions]
    eigenvectors = unit((image @ rotation).T).T
    leading = unit(eigenvectors * np.maximum(values, 0) ** EIGENVALUE_POWER + noise)
    # Groups too small to earn an eigenvector still share a direction in the sketch.
    span = basis @ rotation
    sketch = rng.standard_normal((size, dimensions), np.float32)
    for _ in range(SKETCH_STEPS):
        sketch = times(sketch)
        sketch -= span @ (span.T @ sketch)
    crowding = min(1, size / dimensions / CROWDED)
    return (1 - 0.75 * crowding) * unit(leading + crowding * unit(sketch))


def positive_pmi(members: csr_array, team: Workers) -> list[tuple[np.ndarray, ...]]:
    """max(0, log(n_ij n / (n_i n_j))), as CSR arrays for each run of ROWS rows.

    n_ij counts the users of both communities, each as one over their number of
    communities; n_i and n are its row and grand sums.
    """
    by_community = members.tocsc()
    degrees = np.diff(members.indptr)
    weights = (1 / np.maximum(degrees, 1)).astype(np.float32)
    totals = np.bincount(
        members.indices, np.repeat((degrees - 1) * weights, degrees), members.shape[1]
    )
    scale = (np.sqrt(totals.sum()) / np.maximum(totals, 1e-9)).astype(np.float32)
    arrays = members.indptr, members.indices, by_community.indptr, by_community.indices
    return team.chunks(
        lambda at: _pmi_rows(at.start, at.stop, *arrays, weights, scale),
        len(scale),
        ROWS,
    )


def _sample(
    counts: csr_array, users: np.ndarray, rng: np.random.Generator
) -> csr_array:
    """Users within the budget, the widest thinned so that none costs their square."""
    kept = np.minimum(np.diff(counts.indptr), USER_COMMUNITIES).astype(np.int64)
    members = counts[within_budget(users, kept**2, CO_MEMBERSHIPS)]
    degrees = np.diff(members.indptr)
    draws = rng.random(members.nnz, np.float32) * np.repeat(degrees, degrees)
    return without(members, draws > USER_COMMUNITIES)


def _orthonormal(columns: np.ndarray) -> np.ndarray:
    """Whiten through the small Gram matrix, several times faster than QR."""
    values, rotation = scipy.linalg.eigh((columns.T @ columns).astype(np.float64))
    floor = 1e-6 * values[-1] + 1e-12
    return columns @ (rotation / np.sqrt(np.maximum(values, floor))).astype(np.float32)


@kernel()
def _pmi_rows(
    start: int,
    stop: int,
    user_starts: np.ndarray,
    communities: np.ndarray,
    community_starts: np.ndarray,
    users: np.ndarray,
    weights: np.ndarray,
    scale: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    size = len(scale)
    starts = np.zeros(stop - start + 1, np.int64)
    columns = np.empty((stop - start) * size, np.uint32)
    ratios = np.empty((stop - start) * size, np.float32)
    shared = np.zeros(size, np.float32)
    filled = 0
    for row in range(start, stop):
        for user in users[community_starts[row] : community_starts[row + 1]]:
            for pair in range(user_starts[user], user_starts[user + 1]):
                shared[np.uint32(communities[np.uint64(pair)])] += weights[user]
        shared[row] = 0
        for column in range(size):
            columns[filled] = column
            ratios[filled] = shared[column] * scale[row] * scale[column]
            filled += ratios[filled] > 1
            shared[column] = 0
        starts[row - start + 1] = filled
    return starts, columns[:filled].copy(), np.log(ratios[:filled])


@kernel(fastmath={"contract"})
def _times(
    starts: np.ndarray, columns: np.ndarray, values: np.ndarray, dense: np.ndarray
) -> np.ndarray:
    product = np.zeros((len(starts) - 1, dense.shape[1]), np.float32)
    for row in range(len(product)):
        first, last = starts[row], starts[row + 1]
        # Four entries at a time, which loads and stores the row a quarter as often.
        for at in range(first, last - 3, 4):
            a, b, c, d = columns[at], columns[at + 1], columns[at + 2], columns[at + 3]
            p, q, r, s = values[at], values[at + 1], values[at + 2], values[at + 3]
            for k in range(dense.shape[1]):
                total = product[row, k] + p * dense[a, k] + q * dense[b, k]
                product[row, k] = total + r * dense[c, k] + s * dense[d, k]
        for at in range(last - (last - first) % 4, last):
            value, column = values[at], columns[at]
            for k in range(dense.shape[1]):
                product[row, k] += value * dense[column, k]
    return product
