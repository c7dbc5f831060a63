"""Whether more training would change the scores.

A probe trains on for a few epochs, at the trainer's default rate whatever the options
say, so that a rate too low to move anything does not pass for having arrived.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import unit

PROBE_EPOCHS = 4
SAMPLED_USERS = 20_000
ENOUGH_USERS = 200


class Trained(NamedTuple):
    """Vectors of any length, and a probe that returns vectors before and after it."""

    vectors: np.ndarray
    probe: Callable[[], tuple[np.ndarray, np.ndarray]]


def likeness(counts: csr_array, one: np.ndarray, other: np.ndarray, seed: int) -> float:
    """Spearman's correlation between a sample of users' GS-scores under two embeddings.

    The users have three communities or more, or two where such users are few.
    """
    degrees = np.diff(counts.indptr)
    fewest = 3 if np.count_nonzero(degrees >= 3) >= ENOUGH_USERS else 2
    users = np.random.default_rng(seed).permutation(np.flatnonzero(degrees >= fewest))
    sample = counts[users[:SAMPLED_USERS]]
    if sample.shape[0] < 2:
        return 1.0
    scores = [
        np.linalg.norm(sample @ unit(vectors), axis=1) / sample.sum(axis=1)
        for vectors in (one, other)
    ]
    ranks = np.argsort(np.argsort(scores, kind="stable"))
    return float(np.corrcoef(*ranks)[0, 1])
