"""The users-by-communities matrix of an embedding, from a stream of its pairs."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from gs_warehouse.steps import frames
from gs_warehouse.support import interrupt

# Peak memory of training for each pair and each user, the matrix included.
BYTES_PER_PAIR = 48
BYTES_PER_USER = 400


class Counts(NamedTuple):
    matrix: csr_array
    user_ids: NDArray[np.int64]
    user_share: float


def read_counts(
    pairs: Any,
    embedding: Mapping[str, Any],
    community_ids: NDArray[np.int64],
    memory_bytes: int,
    seed: int,
    needed_users: NDArray[np.int64] | None = None,
) -> Counts:
    """Rows in order of user_id, and a column for each of `community_ids` in turn.

    `embedding` is a row of int_embedding_sizes. If it would not train within
    `memory_bytes`, only a seeded share of its users is kept, plus `needed_users`.
    """
    cost = embedding["pairs"] * BYTES_PER_PAIR + embedding["users"] * BYTES_PER_USER
    share = min(1.0, memory_bytes / max(cost, 1))
    vocabulary = pd.Index(community_ids)
    users, lengths, positions, actions = [], [], [], []
    for batch in frames.stream(
        pairs,
        ["user_id", "community_id", "actions"],
        ("platform", embedding["platform"]),
        "user_id",
    ):
        interrupt.check()
        user, community, count = (column.to_numpy() for column in batch.columns)
        position = vocabulary.get_indexer(community)
        keep = position >= 0
        if share < 1:
            is_drawn = _draw(user, seed) < share
            if needed_users is not None:
                is_drawn |= np.isin(user, needed_users)
            keep &= is_drawn
        user, position, count = user[keep], position[keep], count[keep]
        starts = np.flatnonzero(np.diff(user, prepend=-1))
        users.append(user[starts])
        lengths.append(np.diff(starts, append=len(user)))
        positions.append(position.astype(np.int32))
        actions.append(count.astype(np.float32))

    # A user who straddles two batches has two runs; keep the start of the first.
    user_ids, first = np.unique(np.concatenate(users), return_index=True)
    ends = np.cumsum(np.concatenate([[0], *lengths]))
    offsets = np.append(ends[first], ends[-1])
    offsets = offsets.astype(np.int32 if ends[-1] < 2**31 else np.int64)
    matrix = csr_array(
        (np.concatenate(actions), np.concatenate(positions), offsets),
        shape=(len(user_ids), len(vocabulary)),
    )
    matrix.sort_indices()
    return Counts(matrix, user_ids, share)


def content(matrix: csr_array) -> tuple[Any, ...]:
    """What identifies a matrix in the cache."""
    return matrix.shape, matrix.indptr, matrix.indices, matrix.data


def _draw(user_ids: NDArray[np.int64], seed: int) -> NDArray[np.float64]:
    """A number in [0, 1) for each user. Ids are hashes, so one product mixes them."""
    odd = np.random.default_rng(seed).integers(2**63, dtype=np.uint64) * 2 + 1
    return (user_ids.astype(np.uint64) * odd) / 2.0**64
