"""One month of a world as records: times, reply threads, scores, and noise."""

from collections.abc import Iterable
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gs_warehouse.synthetic.users import STANDING
from gs_warehouse.synthetic.world import World

DAY = 86_400
FIRST_ID = 13 * 36**6  # seven digits in base 36, as on Reddit
REPLY_SHARE = 0.62
MISSING_PARENT_SHARE = 0.02
OTHER_PARENTS = 5  # that a replier weighs against the first
FURTHEST_PARENT = 60  # records back in the community


class Kind(IntEnum):
    """An action, or one of the records that a build must leave out."""

    ACTION = 0
    DELETED = 1
    BOT = 2
    PROFILE = 3


SHARES = np.array([1, 0.06, 0.01, 0.003])  # of each kind, for one action


class Posts(NamedTuple):
    """A month's records in order of time."""

    id: NDArray[np.int64]
    time: NDArray[np.int64]
    kind: NDArray[np.int8]
    user: NDArray[np.int32]
    community: NDArray[np.int32]
    is_reply: NDArray[np.bool_]


class Threads(NamedTuple):
    """For each of a month's posts: the ids of its parent and root, and its score."""

    parent: NDArray[np.int64]  # 0 for a post that starts a thread
    root: NDArray[np.int64]
    score: NDArray[np.int64]


def kind_counts(world: World, month: int) -> NDArray[np.int64]:
    return (SHARES * world.actions[month]).astype(np.int64)


def month_posts(world: World, month: int) -> Posts:
    rng = np.random.default_rng([world.seed, 2, month])
    activity, counts = world.activity[month], kind_counts(world, month)
    actions, size = world.actions[month], int(counts.sum())
    row = np.repeat(np.arange(len(activity), dtype=np.int32), activity[:, 2])
    row = np.concatenate([row, row[rng.integers(0, actions, size - actions)]])
    order = rng.permutation(size)
    row = row[order]
    kind = np.repeat(np.arange(len(Kind), dtype=np.int8), counts)[order]

    # One record in each equal slice of the month, bent into a daily rhythm.
    begin, end = world.seconds(month), world.seconds(month + 1)
    days = (np.arange(size) + rng.random(size)) / size * ((end - begin) / DAY)
    days += 0.07 * np.sin(2 * np.pi * days)
    first = FIRST_ID + sum(int(kind_counts(world, m).sum()) for m in range(month))
    return Posts(
        first + np.arange(size),
        begin + (days * DAY).astype(np.int64),
        kind,
        activity[row, 0],
        activity[row, 1],
        (rng.random(size) < REPLY_SHARE) & (kind != Kind.PROFILE),
    )


def _likeness(
    world: World, users: NDArray[np.int32], parents: NDArray[np.int64]
) -> NDArray[np.int64]:
    """How many of topic, facet and theme the two authors' first communities share."""
    pools = world.communities.pools.of_community[world.home[users]]
    return np.count_nonzero(pools == pools[parents], axis=1)


def month_threads(world: World, month: int, posts: Posts) -> Threads:
    """Attach each reply to a recent record of its community, and score everything.

    Of the month before, only records that start a thread can be parents, so a
    month needs nothing older than that.
    """
    rng = np.random.default_rng([world.seed, 3, month])
    both = posts
    if month:
        before = month_posts(world, month - 1)
        starts = ~before.is_reply
        columns: Iterable[tuple[Any, Any]] = zip(before, posts, strict=True)
        both = Posts._make(np.concatenate([old[starts], new]) for old, new in columns)
    size = len(both.id)
    own = slice(size - len(posts.id), size)
    place = np.where(both.kind == Kind.PROFILE, 0, both.community + 1)
    order = np.argsort(place.astype(np.uint16), kind="stable")
    sizes = np.bincount(place)
    earlier = np.arange(size) - np.repeat(np.cumsum(sizes) - sizes, sizes)

    def recent(draws: NDArray[np.float64]) -> NDArray[np.int64]:
        back = ((np.minimum(earlier, FURTHEST_PARENT) + 1) ** draws).astype(np.int64)
        back = np.minimum(back, earlier) * both.is_reply[order]
        found = np.empty(size, np.int64)
        found[order] = order[np.arange(size) - back]
        return found

    parent = recent(rng.random(size))
    taste = world.effects.reply_to_alike * world.specialism[both.user].clip(0)
    choices = np.random.default_rng([world.seed, 4, month])
    for _ in range(OTHER_PARENTS):
        other = recent(choices.random(size))
        likeness = [_likeness(world, both.user, one) for one in (other, parent)]
        is_better = (likeness[0] - likeness[1]) * taste > choices.random(size)
        parent = np.where(is_better, other, parent)
    root = parent
    while not np.array_equal(root, above := root[root]):
        root = above

    parent_id = both.id[parent[own]]
    is_missing = rng.random(len(parent_id)) < MISSING_PARENT_SHARE
    is_missing |= parent_id == posts.id
    parent_id = np.where(is_missing, posts.id - FIRST_ID // 2, parent_id)
    hours = (posts.time - both.time[parent[own]]) / 3600
    lift = (
        STANDING.reply_log_score * world.standing[posts.user]
        + world.effects.reply_log_score * world.specialism[posts.user]
        - 0.07 * np.log1p(hours)
        - 0.2
    )
    log_score = rng.logistic(1.3, 0.55, len(lift)) + lift * posts.is_reply
    score = np.exp(np.minimum(log_score, 11)).astype(np.int64) - 1
    return Threads(parent_id * posts.is_reply, both.id[root[own]], score)
