"""From scores to ranked guesses."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import Workers
from gs_warehouse.support.jit import kernel

# Gives a new float32 array of scores, users x communities, for a slice of the users.
Scorer = Callable[[slice], np.ndarray]
CHUNK_USERS = 128


def best_unseen(scorer: Scorer, known: csr_array, k: int, team: Workers) -> np.ndarray:
    """Each user's k best communities outside `known`, padded with -1."""
    return np.vstack(
        team.chunks(
            lambda at: top_unseen(scorer(at), known[at], k), known.shape[0], CHUNK_USERS
        )
    )


def top_unseen(scores: np.ndarray, known: csr_array, k: int) -> np.ndarray:
    """`top_columns`, after striking the pairs in `known` out of `scores`."""
    scores[known.nonzero()] = -np.inf
    return top_columns(scores, k)


def mean_average_precision(guesses: np.ndarray, joined: csr_array) -> float:
    """MAP@k over the users who joined something."""
    users, k = guesses.shape
    if not joined.nnz:
        return 0.0
    rows = np.repeat(np.arange(users), k)
    hits = (joined[rows, guesses.ravel()].reshape(users, k) > 0) & (guesses >= 0)
    precisions = (hits * hits.cumsum(axis=1) / np.arange(1, k + 1)).sum(axis=1)
    possible = np.minimum(np.diff(joined.indptr), k)
    return float(
        (precisions / np.maximum(possible, 1)).sum() / np.count_nonzero(possible)
    )


@kernel()
def top_columns(scores: np.ndarray, k: int) -> np.ndarray:
    """Each row's k highest columns above -inf; of equals, the earlier comes first."""
    columns = np.full((len(scores), k), -1, np.int32)
    for row in range(len(scores)):
        best = np.full(k, -np.inf, scores.dtype)
        for column in range(scores.shape[1]):
            score = scores[row, column]
            if score > best[k - 1]:
                place = k - 1
                while place and score > best[place - 1]:
                    best[place] = best[place - 1]
                    columns[row, place] = columns[row, place - 1]
                    place -= 1
                best[place] = score
                columns[row, place] = column
    return columns
