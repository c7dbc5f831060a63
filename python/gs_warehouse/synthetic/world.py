"""A whole synthetic platform: who acts where in each month."""

from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from gs_warehouse.support import interrupt
from gs_warehouse.synthetic.communities import Communities, plant_communities
from gs_warehouse.synthetic.users import Effects, habits_at, live

FEWEST_COMMUNITIES = 40
MOST_COMMUNITIES = 60_000


@dataclass(frozen=True)
class World:
    seed: int
    start: np.datetime64
    communities: Communities
    effects: Effects
    specialism: NDArray[np.float32]
    standing: NDArray[np.float32]
    home: NDArray[np.int32]  # each user's first community
    activity: list[NDArray[np.int32]]  # by month: rows of user, community, actions
    actions: list[int]  # by month

    def month(self, number: int) -> np.datetime64:
        return self.start + np.timedelta64(number, "M")

    def seconds(self, month: int) -> int:
        """The epoch second at which a month begins."""
        return int(self.month(month).astype("datetime64[s]").astype(np.int64))


def build_world(
    actions: int,
    seed: int,
    months: int,
    effects: bool,
    start: str,
    communities_wanted: int | None = None,
) -> World:
    """Add users until they have taken exactly `actions` actions."""
    size = communities_wanted or 100 * (actions / 60_000) ** 0.8
    communities = plant_communities(
        int(np.clip(size, FEWEST_COMMUNITIES, MOST_COMMUNITIES)), seed
    )
    habits = habits_at(actions, months, effects)
    block_users = int(np.clip(actions // 100, 100, 20_000))
    pieces: list[list[NDArray[np.int32]]] = [[] for _ in range(months)]
    specialism, standing, home, left = [], [], [], actions
    for block in count():
        interrupt.check()
        lives = live(communities.pools, habits, block_users, seed, block)
        taken = np.cumsum(lives.activity[:, 3])
        rows = lives.activity[: np.searchsorted(taken, left) + 1]
        left -= int(taken[len(rows) - 1])
        rows[-1, 3] += min(left, 0)
        specialism.append(lives.specialism[: rows[-1, 0] + 1])
        standing.append(lives.standing[: rows[-1, 0] + 1])
        home.append(rows[np.diff(rows[:, 0], prepend=-1) > 0, 1])
        rows[:, 0] += block * block_users
        month_of_row = rows[:, 2].copy()
        for month, piece in enumerate(pieces):
            piece.append(rows[month_of_row == month][:, [0, 1, 3]])
        if left <= 0:
            break
    activity = [np.concatenate(pieces.pop(0)) for _ in range(months)]
    return World(
        seed,
        np.datetime64(start, "M"),
        communities,
        habits.effects,
        np.concatenate(specialism),
        np.concatenate(standing),
        np.concatenate(home),
        activity,
        [int(rows[:, 2].sum()) for rows in activity],
    )
