"""The measurements of an embedding, and the verdict on whether it may give scores."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.heldout import CHANCE_AUC, SwapTest
from gs_warehouse.embedding.options import Schedule
from gs_warehouse.embedding.settling import PROBE_EPOCHS

SETTLED = 0.99
COLLAPSED = 0.7
COLLAPSED_IN_USE = 0.6
# A few communities cannot be tested, and may really be much alike.
FEW_COMMUNITIES = 20
FEW_COLLAPSED = 0.9
FEWEST_PAIRS = 30
LEAST_GAIN = 0.05
ERRORS = 4
# Sound vectors beat chance by more than this, so a test that asks no more is fair.
FAIR_GAIN = 0.2


class Health(NamedTuple):
    """The measured columns of `embedding_health`. No field is ever NaN."""

    mean_cosine: float | None
    used_cosine: float | None
    settling: float | None
    heldout_auc: float
    chance_auc: float
    auc_error: float
    heldout_pairs: int
    is_tested: bool
    problem: str | None


class Training(NamedTuple):
    """How vectors were trained here, and how far their scores settled."""

    schedule: Schedule
    settling: float


def beats_chance(test: SwapTest) -> bool:
    """Whether the vectors know more of the held-out pairs than luck would give."""
    needed = max(LEAST_GAIN, ERRORS * test.error)
    return test.pairs >= FEWEST_PAIRS and test.auc - CHANCE_AUC >= needed


def assess(
    counts: csr_array, vectors: np.ndarray, test: SwapTest, training: Training | None
) -> Health:
    """Judge unit vectors. Without `training` they were supplied.

    Trained vectors must prove themselves. Supplied ones are refused only on evidence,
    so data too small for a fair test leaves them usable and untested.
    """
    size = len(vectors)
    mean = _mean_cosine(vectors, np.ones(size))
    used = _mean_cosine(vectors, np.bincount(counts.indices, minlength=size))
    is_few = training is None and size < FEW_COMMUNITIES
    is_fair = test.pairs >= FEWEST_PAIRS and ERRORS * test.error <= FAIR_GAIN
    is_tested = training is not None or beats_chance(test) or (is_fair and not is_few)
    limits = (FEW_COLLAPSED, FEW_COLLAPSED) if is_few else (COLLAPSED, COLLAPSED_IN_USE)

    problem = None
    if mean is not None and mean >= limits[0]:
        problem = _collapsed("The vectors all", mean, training)
    elif used is not None and used >= limits[1]:
        problem = _collapsed("The most used communities' vectors", used, training)
    elif is_tested and not beats_chance(test):
        problem = (
            "The vectors rank held-out pairs no better than vectors of shuffled pairs "
            f"would (AUC {test.auc:.2f}), so scores would mean nothing."
        )
    elif training and training.settling < SETTLED:
        problem = (
            f"Training stopped before the scores settled: {PROBE_EPOCHS} more epochs "
            f"reorder them (settling {np.floor(training.settling * 1000) / 1000}, and "
            f"{SETTLED} is needed). Raise `epochs` from {training.schedule.epochs}, "
            "or leave `epochs` and `alpha` unset."
        )
    settling = training.settling if training else None
    measured = mean, used, settling, test.auc, CHANCE_AUC, test.error, test.pairs
    return Health(*measured, is_tested, problem)


def _collapsed(which: str, cosine: float, training: Training | None) -> str:
    advice = "Name other `vectors`, or remove that var to train on this data."
    if training:
        epochs, _, negative = training.schedule
        advice = f"Raise `epochs` from {epochs}"
        advice += f", or lower `negative` from {negative}." if negative > 1 else "."
    return (
        f"{which} point one way (mean cosine {cosine:.2f}), so everyone would look "
        f"like a specialist. {advice}"
    )


def _mean_cosine(vectors: np.ndarray, weights: np.ndarray) -> float | None:
    """Over twos of different communities, each weighing the product of its weights."""
    weights = weights.astype(np.float64)
    own = np.square(weights).sum()
    twos = weights.sum() ** 2 - own
    total = np.einsum("i,ij->j", weights, vectors)
    return float((np.square(total).sum() - own) / twos) if twos else None
