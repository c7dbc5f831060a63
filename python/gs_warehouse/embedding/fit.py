"""Training with the measurements that say whether the embedding is usable."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse import interrupt
from gs_warehouse.embedding.arrays import unit, with_values, without
from gs_warehouse.embedding.heldout import HeldOut, hold_out, known_pairs
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.train import train

HELD_OUT_PAIRS = 2000
PARTNERS = 8
RELABELLINGS = 30
NEGLIGIBLE_SHARE = 0.01


class Health(NamedTuple):
    """Measurements of an embedding. It is usable when all of these hold:

        mean_cosine < 0.7
        heldout_pairs >= 30
        heldout_auc - chance_auc >= greatest(0.05, 4 * auc_error)

    `mean_cosine` is over all twos of communities. `heldout_auc` is how often two
    users of like breadth lie closer to their own held-out communities than to each
    other's. Both ways round use the same users and communities, so popularity cancels
    and shuffled pairs give `chance_auc`, one half. `auc_error` is the standard error
    of a worthless embedding's figure: its spread when the vectors are dealt to the
    communities at random. No field is ever NaN.
    """

    mean_cosine: float
    heldout_auc: float
    chance_auc: float
    auc_error: float
    heldout_pairs: int


class Fit(NamedTuple):
    vectors: np.ndarray
    health: Health


def fit(counts: csr_array, options: TrainOptions, threads: int, label: str = "") -> Fit:
    """Train without a few pairs, and measure the result on them.

    Data so small that it would miss those pairs is then trained again, whole.
    """
    rng = np.random.default_rng(options.seed)
    held = hold_out(counts, HELD_OUT_PAIRS, rng)
    vectors = train(without(counts, held.positions), options, threads, label)
    health = _measure(counts, held, vectors, rng)
    if len(held.users) > NEGLIGIBLE_SHARE * counts.nnz:
        vectors = train(counts, options, threads, label)
        health = health._replace(mean_cosine=_mean_cosine(vectors))
    return Fit(vectors, health)


def judge(counts: csr_array, vectors: np.ndarray, seed: int) -> Health:
    """Measure given vectors. Any that were trained on these pairs are flattered."""
    rng = np.random.default_rng(seed)
    return _measure(counts, hold_out(counts, HELD_OUT_PAIRS, rng), unit(vectors), rng)


def _mean_cosine(vectors: np.ndarray) -> float:
    size = len(vectors)
    total = np.square(vectors.sum(axis=0, dtype=np.float64)).sum()
    return float((total - size) / (size * (size - 1))) if size > 1 else 1.0


def _measure(
    counts: csr_array, held: HeldOut, vectors: np.ndarray, rng: np.random.Generator
) -> Health:
    known = with_values(known_pairs(counts, held), 1)
    one, other = _swaps(known, held.communities)
    if not len(one):
        return Health(_mean_cosine(vectors), 0.5, 0.5, 0.5, 0)

    def auc(vectors: np.ndarray) -> float:
        interrupt.check()
        centres, hidden = unit(known @ vectors), vectors[held.communities]
        gains = np.einsum(
            "ij,ij->i", centres[one] - centres[other], hidden[one] - hidden[other]
        )
        return float(np.sign(gains).mean(dtype=np.float64) + 1) / 2

    by_chance = np.array([auc(rng.permutation(vectors)) for _ in range(RELABELLINGS)])
    error = float(np.sqrt(np.mean((by_chance - 0.5) ** 2)))
    compared = len(np.union1d(one, other))
    return Health(_mean_cosine(vectors), auc(vectors), 0.5, error, compared)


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
