"""Collaborative filtering."""

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix, vstack
from gs_warehouse.embedding.arrays import with_values


def als_scorer(counts, known, seed, team, k):
    model = AlternatingLeastSquares(
        factors=32,
        regularization=10,
        alpha=3,
        iterations=6,
        random_state=seed,
        num_threads=team.threads,
    )
    model.fit(
        csr_matrix(with_values(vstack([known, counts[:100000]], format="csr"), 1)),
        show_progress=False,
    )
    return lambda at: model.user_factors[at] @ model.item_factors.T
