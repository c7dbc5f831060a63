"""The block trainer: skip-gram with negative sampling, at a cost per distinct pair.

With w the weight of a pair, W_c a community's summed weight and P_u a user's share of
(summed weight)^0.75, it maximises over community vectors v and user vectors x

    sum over pairs of  w log s(v_c . x_u - log k)
    + k * sum over all c and u of  W_c P_u log s(log k - v_c . x_u)

where s is the logistic function and k is `negative`. Without the log k, the vectors
would have to supply it by all leaning one way, which raises and reorders the scores.

A round takes some blocks of users against frozen community vectors, then sums each
community's gradient in a fixed order, so the result does not depend on the threads.

User vectors live only while their shard is trained. Every shard sets out from the same
start and the results are summed: trained in turn, each would undo the ones before it.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np
from scipy.sparse import csr_array

from gs_warehouse.embedding import kernels
from gs_warehouse.embedding.arrays import Workers, linking_users, with_values
from gs_warehouse.embedding.options import Schedule, TrainOptions
from gs_warehouse.embedding.settling import PROBE_EPOCHS, Trained
from gs_warehouse.embedding.spectral import starting_vectors
from gs_warehouse.support.progress import progress_bar

ALPHA = 0.4
# Users start from zero and take one step an epoch. Until their vectors have grown,
# the largest communities bunch together and their members look like specialists.
# A user moves at USER_PACE times alpha over the root of their number of communities,
# as wide users would else fit their noise. Against starting vectors of length 1, a pace
# above TOP_PACE overshoots, and keeps the scores from settling.
USER_PACE = 19
TOP_PACE = 5
BREADTH_POWER = -0.5
BLOCK_USERS = 128
BLOCK_NEGATIVES = 128
ROUNDS_PER_EPOCH = 32
SHARD_USERS = 1_250_000
SHARD_PAIRS = 10_000_000


def default_schedule(pairs: int, communities: int) -> Schedule:
    """Sixteen epochs, and up to forty on small data that is spread thinly.

    That settles more slowly. Where each community has many pairs, more epochs would
    only fit their noise.
    """
    epochs = 2200 * min(communities, 3000) // max(pairs, 1)
    return Schedule(min(40, max(16, epochs)), ALPHA, negative=1)


def train_block(
    counts: csr_array,
    options: TrainOptions,
    schedule: Schedule,
    team: Workers,
    label: str,
) -> Trained:
    """The sum of the shards' vectors. Its probe goes on with the last shard."""
    rng = np.random.default_rng(options.seed)
    users = rng.permutation(linking_users(counts))
    pairs = int(np.diff(counts.indptr)[users].sum())
    shards = math.ceil(max(len(users) / SHARD_USERS, pairs / SHARD_PAIRS))
    with progress_bar(label, schedule.epochs * len(users), " users") as bar:
        start = starting_vectors(counts, users, options.dimensions, rng, team)
        # Columns of zeros stay zero, and let the kernels work in whole registers.
        start = np.pad(start, ((0, 0), (0, -options.dimensions % 16)))
        total = np.zeros_like(start)
        for rows in np.array_split(users, shards):
            run = None  # Frees one shard's users before the next one's are made.
            run = _Run(*weigh(counts[rows], options.sample, schedule.negative), start)
            total += run.train(schedule.epochs, schedule.alpha, rng, team, bar.update)

    def probe() -> tuple[np.ndarray, np.ndarray]:
        assert run is not None
        # Adagrad's sums have grown so large that even unsettled vectors would stay.
        for side in (run.users, run.communities):
            side.squares[:] /= schedule.epochs
        before = run.communities.vectors.copy()
        return before, run.train(PROBE_EPOCHS, ALPHA, rng, team, lambda _: None)

    return Trained(total[:, : options.dimensions], probe)


class _Run:
    """The training of one shard."""

    def __init__(
        self, shard: kernels.Shard, chances: np.ndarray, start: np.ndarray
    ) -> None:
        self.shard, self.chances = shard, chances
        self.communities = kernels.side(start.copy())
        size = len(shard.user_weights)
        self.users = kernels.side(np.zeros((size, start.shape[1]), np.float32))
        self.paces = np.minimum(
            USER_PACE / np.sqrt(np.diff(shard.starts)),
            TOP_PACE / np.linalg.norm(start, axis=1).mean(),
        )

    def train(
        self,
        epochs: int,
        alpha: float,
        rng: np.random.Generator,
        team: Workers,
        report: Callable[[int], object],
    ) -> np.ndarray:
        """The community vectors after these epochs, over which alpha falls tenfold."""
        size, vectors = len(self.users.vectors), self.communities.vectors
        blocks = max(1, size // (ROUNDS_PER_EPOCH * BLOCK_USERS))
        work = kernels.scratch(
            self.shard, blocks, BLOCK_USERS, BLOCK_NEGATIVES, vectors
        )
        done = 0
        for batch in _batches(size, blocks * BLOCK_USERS, epochs, rng):
            rate = alpha * (1 - 0.9 * done / (epochs * size))
            drawn = draw_negatives(
                self.chances, math.ceil(len(batch) / BLOCK_USERS), rng
            )
            shared = batch, drawn, self.shard, work, self.communities
            team.share(kernels.move_users, self.users, self.paces, *shared, rate)
            team.share(kernels.move_communities, *shared, rate)
            done += len(batch)
            report(len(batch))
        return vectors


def weigh(
    counts: csr_array, sample: float, negative: int
) -> tuple[kernels.Shard, np.ndarray]:
    """The objective's weights, and the cumulative chances of drawing each negative.

    A pair weighs the root of its actions, less for a user of many communities, times
    word2vec's subsampling keep rate.
    """
    degrees = np.diff(counts.indptr)
    weights = with_values(counts, np.sqrt(counts.data))
    weights.data *= np.repeat(degrees.astype(np.float32) ** BREADTH_POWER, degrees)
    totals = np.bincount(counts.indices, weights.data, counts.shape[1])
    if sample:
        ratio = sample * totals.sum() / np.maximum(totals, 1e-9)
        kept = np.minimum(1, np.sqrt(ratio) + ratio)
        weights.data *= kept[counts.indices]
        totals *= kept
    shares = weights.sum(axis=1, dtype=np.float64) ** 0.75
    # Drawn with chance roots / sum(roots), a negative stands for W_c over that chance.
    roots = np.sqrt(totals)
    stands_for = negative * roots * roots.sum() / BLOCK_NEGATIVES
    shard = kernels.Shard(
        counts.indptr.astype(np.uint64),
        counts.indices.astype(np.uint32),
        weights.data,
        (shares / shares.sum()).astype(np.float32),
        stands_for.astype(np.float32),
        np.float32(np.log(negative)),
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
