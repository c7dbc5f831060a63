"""The two compiled halves of one round of the block trainer."""

from typing import NamedTuple

import numpy as np

from gs_warehouse.support.jit import kernel


class Side(NamedTuple):
    """The vectors of users or of communities, with Adagrad's sum for each row."""

    vectors: np.ndarray
    squares: np.ndarray


class Shard(NamedTuple):
    """Some users' pairs in CSR form, and the two factors of a negative's weight.

    `offset` is taken from every dot product of a user and a community.
    """

    starts: np.ndarray
    communities: np.ndarray
    weights: np.ndarray
    user_weights: np.ndarray
    community_weights: np.ndarray
    offset: np.float32


class Scratch(NamedTuple):
    """What `move_users` leaves for `move_communities`."""

    users: np.ndarray  # The round's user vectors before they moved.
    pulls: np.ndarray  # For each pair, the slope of its positive term.
    pushes: np.ndarray  # For each block and negative, that community's gradient.
    gradients: np.ndarray  # For each community; zero between rounds.


def side(vectors: np.ndarray) -> Side:
    return Side(vectors, np.full(len(vectors), 1e-6, np.float32))


def scratch(
    shard: Shard, blocks: int, users: int, negatives: int, like: np.ndarray
) -> Scratch:
    return Scratch(
        np.empty((blocks * users, like.shape[1]), np.float32),
        np.empty_like(shard.weights),
        np.empty((blocks, negatives, like.shape[1]), np.float32),
        np.zeros_like(like),
    )


@kernel(fastmath=True, error_model="numpy")
def logistic(x: np.float32) -> np.float32:
    """1 / (1 + e^-x), with e^y as (1 + y/1024)^1024, which vectorises."""
    power = np.float32(1) - min(max(x, np.float32(-30)), np.float32(30)) / np.float32(
        1024
    )
    for _ in range(10):
        power *= power
    return np.float32(1) / (np.float32(1) + power)


@kernel(fastmath=True, error_model="numpy", inline="always")
def _adagrad(
    moved: Side, row: int, gradients: np.ndarray, at: int, rate: float
) -> None:
    """Move one row along `gradients[at]`, and clear that gradient."""
    square = np.float32(0)
    for k in range(gradients.shape[1]):
        square += gradients[at, k] * gradients[at, k]
    moved.squares[row] += square
    step = np.float32(rate / np.sqrt(moved.squares[row]))
    for k in range(gradients.shape[1]):
        moved.vectors[row, k] += step * gradients[at, k]
        gradients[at, k] = 0


@kernel(fastmath=True, error_model="numpy")
def move_users(
    part: int,
    parts: int,
    users: Side,
    paces: np.ndarray,
    batch: np.ndarray,
    negatives: np.ndarray,
    shard: Shard,
    work: Scratch,
    communities: Side,
    rate: float,
) -> None:
    """Step the users of this thread's blocks, each at their own pace."""
    size = len(work.users) // len(work.pushes)
    vectors, offset = communities.vectors, shard.offset
    dimensions = vectors.shape[1]
    drawn = np.empty((negatives.shape[1], dimensions), np.float32)
    drawn_weights = np.empty(len(drawn), np.float32)
    for block in range(part, len(negatives), parts):
        rows = batch[block * size : (block + 1) * size]
        before = work.users[block * size : block * size + len(rows)]
        for i, user in enumerate(rows):
            for k in range(dimensions):
                before[i, k] = users.vectors[user, k]
        for j, negative in enumerate(negatives[block]):
            drawn_weights[j] = -shard.community_weights[negative]
            for k in range(dimensions):
                drawn[j, k] = vectors[negative, k]

        slopes = np.dot(before, drawn.T)
        for i, user in enumerate(rows):
            weight = shard.user_weights[user]
            for j in range(len(drawn)):
                chance = logistic(slopes[i, j] - offset)
                slopes[i, j] = chance * weight * drawn_weights[j]
        np.dot(slopes.T, before, work.pushes[block])
        gradients = np.dot(slopes, drawn)

        for i, user in enumerate(rows):
            pairs = range(shard.starts[user], shard.starts[user + 1])
            for pair in pairs:
                community, dot = shard.communities[pair], np.float32(0)
                for k in range(dimensions):
                    dot += before[i, k] * vectors[community, k]
                work.pulls[pair] = shard.weights[pair] * logistic(offset - dot)
            for pair in pairs:
                community, pull = shard.communities[pair], work.pulls[pair]
                for k in range(dimensions):
                    gradients[i, k] += pull * vectors[community, k]
            _adagrad(users, user, gradients, i, rate * paces[user])


@kernel(fastmath=True, error_model="numpy")
def move_communities(
    part: int,
    parts: int,
    batch: np.ndarray,
    negatives: np.ndarray,
    shard: Shard,
    work: Scratch,
    communities: Side,
    rate: float,
) -> None:
    """Step this thread's communities."""
    gradients = work.gradients
    size, dimensions = gradients.shape
    mine = np.arange(size) // 16 % parts == part
    touched = np.zeros(size, np.bool_)
    for i, user in enumerate(batch):
        for pair in range(shard.starts[user], shard.starts[user + 1]):
            community, pull = shard.communities[pair], work.pulls[pair]
            if mine[community]:
                touched[community] = True
                for k in range(dimensions):
                    gradients[community, k] += pull * work.users[i, k]
    for block in range(len(negatives)):
        for j, negative in enumerate(negatives[block]):
            if mine[negative]:
                touched[negative] = True
                for k in range(dimensions):
                    gradients[negative, k] += work.pushes[block, j, k]
    for row in range(size):
        if touched[row]:
            _adagrad(communities, row, gradients, row, rate)
