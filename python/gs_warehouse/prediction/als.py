"""Collaborative filtering: the `implicit` library's alternating least squares."""

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_array, csr_matrix

from gs_warehouse.embedding.arrays import Workers, with_values
from gs_warehouse.prediction.ranking import Scorer, best_unseen, mean_average_precision
from gs_warehouse.prediction.split import Split
from gs_warehouse.support import interrupt

FACTORS = 64
ITERATIONS = 3
TUNING_USERS = 3000
# (confidence in a pair, regularisation). Each fit starts from the one before, so the
# penalties rise: factors that a heavy one has flattened are slow to come back.
SETTINGS = ((2, 8), (2, 25), (5, 80), (12, 200), (25, 600))

Factors = tuple[np.ndarray, np.ndarray]


def als_scorer(data: Split, seed: int, team: Workers, k: int) -> Scorer:
    """Choose the setting by MAP on the hidden pairs, then fit on every pair."""
    rows = data.validation[:TUNING_USERS]
    known, hidden = data.inner[rows], data.hidden[:TUNING_USERS]
    factors, best = None, None
    for setting in SETTINGS:
        factors = _fit(data.inner, setting, factors, seed, team.threads)
        guesses = best_unseen(_scorer(factors[0][rows], factors[1]), known, k, team)
        precision = mean_average_precision(guesses, hidden)
        if best is None or precision > best[0]:
            best = precision, setting, factors
    assert best is not None
    return _scorer(*_fit(data.whole, best[1], best[2], seed, team.threads))


def _scorer(users: np.ndarray, communities: np.ndarray) -> Scorer:
    return lambda at: users[at] @ communities.T


def _fit(
    counts: csr_array,
    setting: tuple[float, float],
    start: Factors | None,
    seed: int,
    threads: int,
) -> Factors:
    model = AlternatingLeastSquares(
        factors=min(FACTORS, max(2, counts.shape[1] // 3)),
        alpha=setting[0],
        regularization=setting[1],
        iterations=ITERATIONS,
        num_threads=threads,
        random_state=seed,
    )
    if start:
        model.user_factors, model.item_factors = (side.copy() for side in start)
    pairs = with_values(counts, 1)
    model.fit(
        csr_matrix((pairs.data, pairs.indices, pairs.indptr), pairs.shape),
        show_progress=False,
        callback=lambda *_: interrupt.check(),
    )
    return model.user_factors, model.item_factors
