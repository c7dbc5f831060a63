"""Pairs kept out of training, and the test of an embedding on them."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import linking_users, unit, with_values
from gs_warehouse.support import interrupt

CANDIDATE_USERS = 200_000
PARTNERS = 8
RELABELLINGS = 30
CHANCE_AUC = 0.5


class HeldOut(NamedTuple):
    """At most one pair of each user, in random order."""

    users: np.ndarray
    communities: np.ndarray
    positions: np.ndarray  # In `counts.data`.


class SwapTest(NamedTuple):
    """How often two users lie closer to their own held-out communities than to each
    other's. They are of like breadth, and both ways round use the same users and
    communities, so popularity cancels and shuffled pairs give CHANCE_AUC.
    """

    auc: float
    error: float  # The spread of `auc` when the vectors are dealt out at random.
    pairs: int


def hold_out(counts: csr_array, size: int, rng: np.random.Generator) -> HeldOut:
    """Up to `size` pairs, spread over communities so that large ones do not dominate.

    A user keeps at least one pair, and a community four fifths of its candidates'.
    """
    users = rng.permutation(linking_users(counts))[:CANDIDATE_USERS]
    positions = rng.integers(counts.indptr[users], counts.indptr[users + 1])
    communities = counts.indices[positions]
    members = np.bincount(counts[users].indices, minlength=counts.shape[1])
    # A pair's turn is the number of earlier candidates from its community.
    order = np.argsort(communities, kind="stable")
    turns = np.empty_like(order)
    turns[order] = np.arange(len(order)) - np.searchsorted(*[communities[order]] * 2)
    most = np.minimum(members // 5, max(10, 2 * size // max(1, counts.shape[1])))
    chosen = np.flatnonzero(turns < most[communities])[:size]
    return HeldOut(users[chosen], communities[chosen], positions[chosen])


def known_pairs(counts: csr_array, held: HeldOut) -> csr_array:
    """For each held-out pair, a row of its user's other pairs."""
    known = counts[held.users]
    hidden = np.repeat(held.communities, np.diff(known.indptr))
    known.data[known.indices == hidden] = 0
    known.eliminate_zeros()
    return known


def swap_test(
    counts: csr_array, held: HeldOut, vectors: np.ndarray, rng: np.random.Generator
) -> SwapTest:
    """Test unit vectors on the held-out pairs of `counts`."""
    known = with_values(known_pairs(counts, held), 1)
    one, other = _swaps(known, held.communities)
    if not len(one):
        return SwapTest(CHANCE_AUC, 0.5, 0)

    def auc(vectors: np.ndarray) -> float:
        interrupt.check()
        centres, hidden = unit(known @ vectors), vectors[held.communities]
        gains = np.einsum(
            "ij,ij->i", centres[one] - centres[other], hidden[one] - hidden[other]
        )
        return float(np.sign(gains).mean(dtype=np.float64) + 1) / 2

    by_chance = np.array([auc(rng.permutation(vectors)) for _ in range(RELABELLINGS)])
    error = float(np.sqrt(np.mean((by_chance - CHANCE_AUC) ** 2)))
    return SwapTest(auc(vectors), error, len(np.union1d(one, other)))


def _swaps(known: csr_array, hidden: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Twos of users, near in breadth, each of whom could hold the other's pair."""
    order = np.argsort(np.diff(known.indptr), kind="stable")
    one = np.concatenate([order[:-gap] for gap in range(1, PARTNERS + 1)])
    other = np.concatenate([order[gap:] for gap in range(1, PARTNERS + 1)])
    if not len(one):
        return one, other
    clashes = known[one, hidden[other]] + known[other, hidden[one]]
    free = (clashes == 0) & (hidden[one] != hidden[other])
    return one[free], other[free]
