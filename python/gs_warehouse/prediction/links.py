"""Two community-to-community models of who is also a member where."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack
from scipy.sparse import csr_array, diags_array, vstack

from gs_warehouse.embedding.arrays import Workers, with_values, within_budget
from gs_warehouse.prediction.ranking import top_columns
from gs_warehouse.support import interrupt

HEAD = 6000
SMALL_HEAD = 2000
FEWEST_MEMBERS = 8
NEIGHBOURS = 50
WIDEST_USER = 1000
CO_MEMBERSHIPS = 400_000_000


class Links(NamedTuple):
    """`weights` covers the largest communities, and `neighbours` all of them."""

    members: np.ndarray
    places: np.ndarray  # Each community's place in `weights`; the last is all zero.
    weights: np.ndarray
    neighbours: csr_array


def learn_links(counts: csr_array, team: Workers) -> Links:
    """Count shared members, wide users counting for less, and derive both models."""
    degrees = np.diff(counts.indptr).astype(np.int64)
    rows = np.flatnonzero((degrees > 0) & (degrees <= WIDEST_USER))
    rows = within_budget(rows, degrees**2, CO_MEMBERSHIPS)
    memberships = with_values(counts[rows], 1)
    shares = degrees[rows] ** -0.5
    shares *= memberships.nnz / max(1.0, shares @ degrees[rows])
    weighted = (diags_array(shares.astype(np.float32)) @ memberships).T.tocsr()
    members = weighted.sum(axis=1)

    size = len(members)
    head = np.argsort(-members, kind="stable")[:HEAD]
    head = head[: max(SMALL_HEAD, int(np.sum(members >= FEWEST_MEMBERS)))]
    places = np.full(size, len(head))
    places[head] = np.arange(len(head))
    gram = np.zeros((len(head) + 1, len(head) + 1), np.float32)
    damping = (members + 10) ** -0.4

    def neighbours(at: slice) -> csr_array:
        """Fill these rows of `gram`, and keep each one's strongest links."""
        shared = (weighted[at] @ memberships).toarray()
        inside = places[at] < len(head)
        gram[places[at][inside], :-1] = shared[inside].take(head, axis=1)
        np.fill_diagonal(shared[:, at], 0)
        shared *= damping
        columns = top_columns(shared, min(NEIGHBOURS, size))
        strengths = np.take_along_axis(shared, columns, 1) / (members[at, None] + 10)
        starts = np.arange(len(columns) + 1) * columns.shape[1]
        return csr_array((strengths.ravel(), columns.ravel(), starts), shared.shape)

    nearest = vstack(team.chunks(neighbours, size, 128), format="csr")
    nearest.sum_duplicates()  # Or scipy sorts it in place later, under several threads.
    return Links(members, places, regress_on_each_other(gram), nearest)


def regress_on_each_other(gram: np.ndarray) -> np.ndarray:
    """Ridge regression of each column on all others (Steck's EASE), in place.

    With P the inverse of the penalised Gram matrix, i's weight for j is -P_ij / P_jj.
    """
    np.fill_diagonal(gram, 1.5 * gram.diagonal() + 50)
    gram[:-1, :-1] += 1e-5  # Keeps the factors clear of slow subnormal numbers.
    factor, _ = lapack.spotrf(gram.T, overwrite_a=True)
    interrupt.check()
    inverse = lapack.spotri(factor, overwrite_c=True)[0].T
    inverse += inverse.T.copy()  # LAPACK fills one triangle; this doubles the diagonal.
    inverse *= -2 / inverse.diagonal()
    np.fill_diagonal(inverse, 0)
    return inverse
