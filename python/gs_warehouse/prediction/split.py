"""The users that the predictors learn from, and the pairs hidden to tune them."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import linking_users, within_budget, without

SAMPLE_PAIRS = 3_000_000
VALIDATION_USERS = 8000
HIDDEN_SHARE = 0.2


class Split(NamedTuple):
    """All of it comes from the past."""

    whole: csr_array  # The users to predict for, then a sample of the others.
    inner: csr_array  # The same without the hidden pairs.
    validation: np.ndarray  # The rows that had pairs hidden.
    hidden: csr_array  # Those pairs, a row for each of `validation`.


def split(counts: csr_array, users: np.ndarray, seed: int) -> Split:
    rng = np.random.default_rng(seed)
    others = np.setdiff1d(linking_users(counts), users, assume_unique=True)
    others = within_budget(
        rng.permutation(others), np.diff(counts.indptr), SAMPLE_PAIRS
    )
    whole = counts[np.concatenate([users, others])]

    degrees = np.diff(whole.indptr)
    chosen = np.zeros(len(degrees), bool)
    chosen[rng.permutation(np.flatnonzero(degrees >= 3))[:VALIDATION_USERS]] = True
    hide = np.repeat(chosen, degrees) & (rng.random(whole.nnz) < HIDDEN_SHARE)
    hidden = without(whole, ~hide)
    validation = rng.permutation(np.flatnonzero(np.diff(hidden.indptr)))
    return Split(whole, without(whole, hide), validation, hidden[validation])
