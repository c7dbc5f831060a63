"""From pairs to community vectors."""

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding.arrays import linking_users, unit, workers
from gs_warehouse.embedding.block import train_block
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.reference import train_gensim
from gs_warehouse.errors import UserError


def capped(options: TrainOptions, communities: int) -> TrainOptions:
    """The options with the dimensions that a vocabulary of this size can bear."""
    dimensions = min(options.dimensions, max(2, communities // 2))
    return options.model_copy(update={"dimensions": dimensions})


def train(
    counts: csr_array, options: TrainOptions, threads: int, label: str = ""
) -> np.ndarray:
    """A float32 unit vector for each column of `counts` (users x communities).

    Where no user links two communities there is nothing to learn: the vectors are
    random, and the usability check refuses them.
    """
    options = capped(options, counts.shape[1])
    label = f"Training {label}".strip()
    if not len(linking_users(counts)):
        rng = np.random.default_rng(options.seed)
        return unit(rng.standard_normal((counts.shape[1], options.dimensions)))
    with workers(threads) as team:
        if options.trainer == "gensim":
            vectors = train_gensim(counts, options, threads, label)
        else:
            vectors = train_block(counts, options, team, label)
    if not np.isfinite(np.linalg.norm(vectors)):
        raise UserError(
            f"{label} diverged with alpha {options.alpha}. Set a lower alpha."
        )
    return unit(vectors)
