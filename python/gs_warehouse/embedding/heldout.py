"""Pairs kept out of training, to test an embedding on."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import linking_users

CANDIDATE_USERS = 200_000


class HeldOut(NamedTuple):
    """At most one pair of each user, in random order."""

    users: np.ndarray
    communities: np.ndarray
    positions: np.ndarray  # In `counts.data`.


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
