"""A planted event study: a ban that narrows people and leaves them as active."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gs_warehouse.synthetic.text import user_names
from gs_warehouse.synthetic.world import World

STUDY = "ban"
BANNED_SHARE = 0.25  # of the users with `REGULAR` actions in the three months before
REGULAR = 10
BARRED_SHARE = 0.5  # of the communities, for each of them


def plant_ban(world: World) -> tuple[World, list[tuple[str, str, str]]]:
    """The world with a ban two thirds of the way through, and its rows of events."""
    rng = np.random.default_rng([world.seed, 10])
    month = 2 * len(world.activity) // 3
    recent = np.concatenate(world.activity[max(month - 3, 0) : max(month, 1)])
    actions = np.bincount(recent[:, 0], recent[:, 2], len(world.specialism))
    is_banned = (actions >= REGULAR) & (rng.random(len(actions)) < BANNED_SHARE)
    # Each person reads the same list of barred communities from their own place in it.
    is_barred = rng.random(len(world.communities.names)) < BARRED_SHARE

    def moved(rows: NDArray[np.int32]) -> NDArray[np.int32]:
        user, community = rows[:, 0], rows[:, 1]
        busiest_first = rows[np.argsort(-rows[:, 2], kind="stable")]
        users, first = np.unique(busiest_first[:, 0], return_index=True)
        favourite = busiest_first[first, 1][np.searchsorted(users, user)]
        moves = is_banned[user] & is_barred[(user + community) % len(is_barred)]
        return np.stack([user, np.where(moves, favourite, community), rows[:, 2]], 1)

    activity = world.activity[:month] + list(map(moved, world.activity[month:]))
    eve = str(world.month(month).astype("datetime64[D]") - np.timedelta64(1, "D"))
    names = user_names(np.flatnonzero(is_banned)).to_pylist()
    return replace(world, activity=activity), [(STUDY, name, eve) for name in names]
