"""Training with the measurements that say whether the embedding is usable."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import unit, without
from gs_warehouse.embedding.health import (
    SETTLED,
    Health,
    Training,
    assess,
    beats_chance,
)
from gs_warehouse.embedding.heldout import hold_out, swap_test
from gs_warehouse.embedding.options import Schedule, TrainOptions
from gs_warehouse.embedding.train import schedule_of, train, train_and_probe

HELD_OUT_PAIRS = 2000
NEGLIGIBLE_SHARE = 0.01
DOUBLINGS = 3


class Fit(NamedTuple):
    vectors: np.ndarray
    health: Health
    schedule: Schedule


def fit(counts: csr_array, options: TrainOptions, threads: int, label: str = "") -> Fit:
    """Train until the scores settle, unless `options` fixes the epochs."""
    schedule = schedule_of(options, counts)
    for _ in range(1 + (0 if options.epochs else DOUBLINGS)):
        fixed = options.model_copy(update=schedule._asdict())
        fitted, needs_longer = _attempt(counts, fixed, threads, label)
        if not needs_longer:
            break
        schedule = schedule._replace(epochs=2 * schedule.epochs)
    return fitted


def judge(counts: csr_array, vectors: np.ndarray, seed: int) -> Health:
    """Measure supplied vectors. Any that were trained on these pairs are flattered."""
    rng, vectors = np.random.default_rng(seed), unit(vectors)
    test = swap_test(counts, hold_out(counts, HELD_OUT_PAIRS, rng), vectors, rng)
    return assess(counts, vectors, test, None)


def _attempt(
    counts: csr_array, options: TrainOptions, threads: int, label: str
) -> tuple[Fit, bool]:
    """Train without a few pairs and test on them; and whether to try for longer.

    Data so small that it would miss those pairs is then trained again, whole.
    """
    rng = np.random.default_rng(options.seed)
    held = hold_out(counts, HELD_OUT_PAIRS, rng)
    rest = without(counts, held.positions)
    if len(held.users) > NEGLIGIBLE_SHARE * counts.nnz:
        test = swap_test(counts, held, train(rest, options, threads, label), rng)
        vectors, settling = train_and_probe(counts, options, threads, label)
    else:
        vectors, settling = train_and_probe(rest, options, threads, label)
        test = swap_test(counts, held, vectors, rng)
    schedule = schedule_of(options, counts)
    health = assess(counts, vectors, test, Training(schedule, settling))
    return Fit(vectors, health, schedule), settling < SETTLED and beats_chance(test)
