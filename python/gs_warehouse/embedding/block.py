"""The block trainer: skip-gram with negative sampling, at a cost per distinct pair.

With w the weight of a pair, W_c a community's summed weight and P_u a user's share of
(summed weight)^0.75, it maximises over community vectors v and user vectors x

    sum over pairs of  w log s(v_c . x_u)
    + negative * sum over all c and u of  W_c P_u log s(-v_c . x_u)

where s is the logistic function. A round takes some blocks of users against frozen
community vectors, then sums each community's gradient in a fixed order, so the result
does not depend on the threads.

User vectors live only while their shard is trained. Every shard sets out from the same
start and the results are summed: trained in turn, each would undo the ones before it.
"""

import math
from collections.abc import Iterator
from functools import reduce

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding import steps
from gs_warehouse.embedding.arrays import Workers, linking_users, with_values
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.spectral import starting_vectors
from gs_warehouse.progress import progress_bar

ALPHA = 0.4
NEGATIVE = 1
BREADTH_POWER = -0.3
BLOCK_USERS = 128
BLOCK_NEGATIVES = 128
ROUNDS_PER_EPOCH = 32
SHARD_USERS = 1_250_000
SHARD_PAIRS = 10_000_000


def default_epochs(pairs: int) -> int:
    """Ten, and up to fifteen on small data. More fit its noise, which blurs scores."""
    return min(15, max(10, 6_000_000 // pairs))


def default_alpha(pairs: int) -> float:
    """ALPHA, falling to half of it by five million pairs."""
    return ALPHA * min(1, max(0.5, math.sqrt(1_250_000 / pairs)))


def train_block(
    counts: csr_array, options: TrainOptions, team: Workers, label: str
) -> np.ndarray:
    """Community vectors, not yet of unit length."""
    rng = np.random.default_rng(options.seed)
    users = rng.permutation(linking_users(counts))
    pairs = int(np.diff(counts.indptr)[users].sum())
    epochs = options.epochs or default_epochs(pairs)
    alpha = options.alpha or default_alpha(pairs)
    shards = math.ceil(max(len(users) / SHARD_USERS, pairs / SHARD_PAIRS))

    def train_shard(rows: np.ndarray) -> np.ndarray:
        shard, chances = weigh(counts[rows], options)
        communities = steps.side(start.copy())
        members = steps.side(np.zeros((len(rows), options.dimensions), np.float32))
        blocks = max(1, len(rows) // (ROUNDS_PER_EPOCH * BLOCK_USERS))
        work = steps.scratch(shard, blocks, BLOCK_USERS, BLOCK_NEGATIVES, start)
        done = 0
        for batch in _batches(len(rows), blocks * BLOCK_USERS, epochs, rng):
            rate = alpha * (1 - 0.9 * done / (epochs * len(rows)))
            drawn = draw_negatives(chances, math.ceil(len(batch) / BLOCK_USERS), rng)
            shared = batch, drawn, shard, work, communities, rate
            team.share(steps.move_users, members, *shared)
            team.share(steps.move_communities, *shared)
            done += len(batch)
            bar.update(len(batch))
        return communities.vectors

    with progress_bar(label, epochs * len(users), " users") as bar:
        start = starting_vectors(counts, users, options.dimensions, rng, team)
        return reduce(np.add, map(train_shard, np.array_split(users, shards)))


def weigh(counts: csr_array, options: TrainOptions) -> tuple[steps.Shard, np.ndarray]:
    """The objective's weights, and the cumulative chances of drawing each negative.

    A pair weighs the root of its actions, less for a user of many communities, times
    word2vec's subsampling keep rate.
    """
    degrees = np.diff(counts.indptr)
    weights = with_values(counts, np.sqrt(counts.data))
    weights.data *= np.repeat(degrees.astype(np.float32) ** BREADTH_POWER, degrees)
    totals = np.bincount(counts.indices, weights.data, counts.shape[1])
    if options.sample:
        ratio = options.sample * totals.sum() / np.maximum(totals, 1e-9)
        kept = np.minimum(1, np.sqrt(ratio) + ratio)
        weights.data *= kept[counts.indices]
        totals *= kept
    shares = weights.sum(axis=1, dtype=np.float64) ** 0.75
    # Drawn with chance roots / sum(roots), a negative stands for W_c over that chance.
    roots = np.sqrt(totals)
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


def draw_negatives(
    chances: np.ndarray, blocks: int, rng: np.random.Generator
) -> np.ndarray:
    """A row of communities for each block, evenly spaced so that few are missed."""
    draws = blocks * BLOCK_NEGATIVES
    drawn = np.searchsorted(chances, (np.arange(draws) + rng.random()) / draws)
    return rng.permutation(drawn).reshape(blocks, BLOCK_NEGATIVES)


def _batches(
    users: int, size: int, epochs: int, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    for _ in range(epochs):
        yield from np.array_split(rng.permutation(users), math.ceil(users / size))
