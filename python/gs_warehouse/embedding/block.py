"""The block trainer: skip-gram with negative sampling, at a cost per distinct pair.

With w the weight of a pair, W_c a community's summed weight and P_u a user's share of
(summed weight)^0.75, it maximises over community vectors v and user vectors x

    sum over pairs of  w log s(v_c . x_u)
    + negative * sum over all c and u of  W_c P_u log s(-v_c . x_u)

where s is the logistic function. A round takes some blocks of users against frozen
community vectors, then sums each community's gradient in a fixed order, so the result
does not depend on the threads. User vectors live only while their shard is trained.
"""

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding import steps
from gs_warehouse.embedding.arrays import Workers, linking_users, with_values
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.spectral import starting_vectors
from gs_warehouse.progress import progress_bar

ALPHA = 0.4
NEGATIVE = 1
EPOCHS = 10
BLOCK_USERS = 128
BLOCK_NEGATIVES = 128
ROUNDS = 32
ROUND_BLOCKS = 256
SHARD_USERS = 500_000
LENGTH = 2.0
POWER = 0.5


def train_block(
    counts: csr_array, options: TrainOptions, team: Workers, label: str
) -> np.ndarray:
    """Community vectors, not yet of unit length."""
    rng = np.random.default_rng(options.seed)
    users = rng.permutation(linking_users(counts))
    epochs, alpha = options.epochs or EPOCHS, options.alpha or ALPHA
    total = epochs * len(users)
    with progress_bar(label, total, " users") as bar:
        start = starting_vectors(counts, users, options.dimensions, rng, team)
        communities = steps.side(LENGTH * start)
        gradients = np.zeros_like(start)
        done = 0
        for rows in np.array_split(users, -(-len(users) // SHARD_USERS)):
            shard, chances = _shard(counts[rows], options)
            people = steps.side(np.zeros((len(rows), options.dimensions), np.float32))
            blocks = int(np.clip(len(rows) // (ROUNDS * BLOCK_USERS), 1, ROUND_BLOCKS))
            work = steps.scratch(shard, blocks, BLOCK_USERS, BLOCK_NEGATIVES, start)
            for _ in range(epochs):
                order = rng.permutation(len(rows))
                for batch in np.array_split(order, -(-len(rows) // len(work.users))):
                    rate = alpha * (1 - 0.9 * done / total)
                    drawn = _negatives(chances, -(-len(batch) // BLOCK_USERS), rng)
                    round_ = batch, drawn, shard, work
                    team.share(steps.move_users, *round_, people, communities, rate)
                    team.share(
                        steps.move_communities,
                        *round_,
                        gradients,
                        communities,
                        rate,
                    )
                    done += len(batch)
                    bar.update(len(batch))
    return communities.vectors


def _shard(counts: csr_array, options: TrainOptions) -> tuple[steps.Shard, np.ndarray]:
    """The objective's weights, and the cumulative chances of drawing each negative."""
    weights = with_values(counts, counts.data**POWER)
    if options.sample:
        totals = np.bincount(counts.indices, weights.data, counts.shape[1])
        ratio = options.sample * totals.sum() / np.maximum(totals, 1e-9)
        weights.data *= np.minimum(1, np.sqrt(ratio) + ratio)[counts.indices]
    roots = np.sqrt(np.bincount(counts.indices, weights.data, counts.shape[1]))
    shares = weights.sum(axis=1, dtype=np.float64) ** 0.75
    # Drawn with chance roots / sum(roots), a negative stands for W_c over that chance.
    stands_for = (options.negative or NEGATIVE) * roots * roots.sum() / BLOCK_NEGATIVES
    shard = steps.Shard(
        counts.indptr.astype(np.uint64),
        counts.indices.astype(np.uint32),
        weights.data,
        (shares / shares.sum()).astype(np.float32),
        stands_for.astype(np.float32),
    )
    cumulative = np.cumsum(roots)
    return shard, cumulative / cumulative[-1]


def _negatives(
    chances: np.ndarray, blocks: int, rng: np.random.Generator
) -> np.ndarray:
    """A row of communities for each block, evenly spaced so that few are missed."""
    draws = blocks * BLOCK_NEGATIVES
    drawn = np.searchsorted(chances, (np.arange(draws) + rng.random()) / draws)
    return rng.permutation(drawn).reshape(blocks, BLOCK_NEGATIVES)
