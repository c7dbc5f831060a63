"""From pairs to community vectors."""

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding import block, reference
from gs_warehouse.embedding.arrays import Workers, linking_users, unit, workers
from gs_warehouse.embedding.options import Schedule, TrainOptions
from gs_warehouse.embedding.settling import Trained, likeness
from gs_warehouse.errors import UserError


def schedule_of(options: TrainOptions, counts: csr_array) -> Schedule:
    """The trainer's defaults for this data, wherever the options leave it a choice."""
    defaults = reference.DEFAULTS
    if options.trainer == "block":
        pairs = np.diff(counts.indptr)[linking_users(counts)].sum()
        defaults = block.default_schedule(int(pairs), counts.shape[1])
    chosen = options.model_dump(include=set(Schedule._fields), exclude_none=True)
    return defaults._replace(**chosen)


def capped(options: TrainOptions, communities: int) -> TrainOptions:
    """The options with the dimensions that a vocabulary of this size can bear."""
    dimensions = min(options.dimensions, max(2, communities // 2))
    return options.model_copy(update={"dimensions": dimensions})


def train(
    counts: csr_array, options: TrainOptions, threads: int, label: str = ""
) -> np.ndarray:
    """A float32 unit vector for each column of `counts` (users x communities)."""
    with workers(threads) as team:
        return unit(_train(counts, options, team, label).vectors)


def train_and_probe(
    counts: csr_array, options: TrainOptions, threads: int, label: str = ""
) -> tuple[np.ndarray, float]:
    """The vectors that `train` gives, and how far their scores have settled."""
    with workers(threads) as team:
        vectors, probe = _train(counts, options, team, label)
        return unit(vectors), likeness(counts, *probe(), options.seed)


def train_halves(
    counts: csr_array, options: TrainOptions, threads: int, label: str = ""
) -> list[np.ndarray]:
    """Two embeddings that have no user in common."""
    users = np.random.default_rng(options.seed).permutation(counts.shape[0])
    return [
        train(
            counts[rows], options.with_seed(number), threads, f"{label}, half {number}"
        )
        for number, rows in enumerate(np.array_split(users, 2), 1)
    ]


def _train(
    counts: csr_array, options: TrainOptions, team: Workers, label: str
) -> Trained:
    options = capped(options, counts.shape[1])
    schedule = schedule_of(options, counts)
    label = f"Training {label}".strip()
    if not len(linking_users(counts)):
        # There is nothing to learn, and the usability check refuses random vectors.
        rng = np.random.default_rng(options.seed)
        noise = rng.standard_normal((counts.shape[1], options.dimensions))
        return Trained(noise, lambda: (noise, noise))
    if options.trainer == "gensim":
        trained = reference.train_gensim(counts, options, schedule, team.threads, label)
    else:
        trained = block.train_block(counts, options, schedule, team, label)
    if not np.isfinite(np.linalg.norm(trained.vectors)):
        raise UserError(
            f"{label} diverged with alpha {schedule.alpha}. Set a lower alpha."
        )
    return trained
