"""Synthetic users' lives: arriving, joining and leaving communities, and leaving.

Each user has a monthly rate and a specialism, a standard normal that is lower in
busy users. Specialism picks which communities they join and how they share actions
among their first ones. It never sets how many actions they take or how many
communities they join, and it reaches outcomes only through `Effects`.

Outcomes also follow a user's standing, a function of the actions they really took
before the cutoff or, for replies, in as many of their own first months. Being
observed, it can be adjusted for, so a world without effects is a true null.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gs_warehouse.support.jit import kernel
from gs_warehouse.synthetic.communities import Pools

PAPER_ACTIONS = 900_000_000
MOST_COMMUNITIES = 2_000  # of one user
BUSY_GENERALISM = 0.45  # correlation of log rate with generalism
CAMP_SHARE = 0.75  # of joins, that go to the style of the user's own camp
AWAY_SHARE = 0.1  # of months, the same for all: being seen never depends on the rate


class Effects(NamedTuple):
    """Changes in the outcomes for one unit of a cause."""

    community_stay_log_odds: float
    platform_leave_log_odds: float
    reply_log_score: float
    reply_to_alike: float = 0.0  # the chance of changing to a more alike parent
    # What decides which communities are joined from the cutoff on. Before it, both do.
    later_nearness: bool = False
    later_popularity: bool = True
    niche_log_odds: float = 0.0  # of taking up a topic that draws specialists


PLANTED = Effects(1.3, 1.1, 0.2, 1.0, True, False, 3.0)  # of specialism
NULL = Effects(0.0, 0.0, 0.0)
STANDING = Effects(-0.7, -0.9, -0.3)


class Habits(NamedTuple):
    months: int
    log_rate: float  # mean log of a month's actions in a user's first communities
    spread: float  # its standard deviation
    curiosity: float  # scales the number of communities joined
    effects: Effects


class Lives(NamedTuple):
    """Some users, and their activity in order of user."""

    specialism: NDArray[np.float32]
    standing: NDArray[np.float32]
    activity: NDArray[np.int32]  # rows of user, community, month, actions


def habits_at(actions: float, months: int, effects: bool) -> Habits:
    """Larger platforms have heavier tails, up to the paper's size."""
    size = float(np.interp(np.log(actions), np.log([1e5, PAPER_ACTIONS]), [0, 1]))
    return Habits(
        months, 0.45 - 0.2 * size, 0.95 + 0.6 * size, 1.0, PLANTED if effects else NULL
    )


def live(pools: Pools, habits: Habits, users: int, seed: int, block: int) -> Lives:
    """Simulate one block of users, independent of every other block."""
    state = np.random.SeedSequence([seed, 1, block]).generate_state(1)[0]
    room = users * 64
    while True:
        lives = Lives(
            np.empty(users, np.float32),
            np.empty(users, np.float32),
            np.empty((room, 4), np.int32),
        )
        rows = _simulate(pools, habits, state, *lives)
        if rows <= room:
            return lives._replace(activity=lives.activity[:rows])
        room = rows


@kernel()
def _chance(log_odds: float) -> bool:
    return np.random.random() * (1 + np.exp(-log_odds)) < 1


@kernel()
def _standing(actions: int) -> float:
    return 1.5 * np.tanh(np.log(actions / 25) / 1.2)


@kernel()
def _draw(pools: Pools, pool: int, by_popularity: bool) -> int:
    low, high = pools.starts[pool], pools.starts[pool + 1]
    if not by_popularity:
        return pools.members[np.random.randint(low, high)]
    target = np.random.uniform(pools.cumulative[low], pools.cumulative[high])
    while high - low > 1:
        middle = (low + high) // 2
        if pools.cumulative[middle] <= target:
            low = middle
        else:
            high = middle
    return pools.members[low]


@kernel()
def _next_community(
    pools: Pools,
    known: NDArray[np.int64],
    specialism: float,
    niche_log_odds: float,
    by_popularity: bool,
) -> int:
    """Specialists stay near their first community; generalists start afresh."""
    anchor = -1
    if len(known) and _chance(0.9 + 2.6 * specialism):
        anchor = known[0]
    elif len(known) and np.random.random() < 0.4:
        anchor = known[int(np.random.random() * len(known))]
    if anchor >= 0:
        step = np.random.random()
        axis = int(step > pools.steps[anchor, 0]) + int(step > pools.steps[anchor, 1])
        return _draw(pools, pools.of_community[anchor, axis], by_popularity)
    while True:  # Every other topic is a niche.
        community = _draw(pools, 0, by_popularity)
        lean = 2 * (pools.of_community[community, 0] % 2) - 1
        if _chance(niche_log_odds * lean * specialism):
            return community


@kernel()
def _simulate(
    pools: Pools,
    habits: Habits,
    state: int,
    specialisms: NDArray[np.float32],
    standings: NDArray[np.float32],
    activity: NDArray[np.int32],
) -> int:
    """Fill the arrays and return the rows of activity, even if they did not fit."""
    np.random.seed(state)
    cutoff, effects, rows = habits.months // 2, habits.effects, 0
    known = np.empty(MOST_COMMUNITIES, np.int64)
    is_member = np.empty(MOST_COMMUNITIES, np.bool_)
    last_user = np.full(len(pools.steps), -1)
    for user in range(len(specialisms)):
        busy = np.random.normal(0.0, 1.0)
        specialism = np.random.normal(
            -BUSY_GENERALISM * busy, np.sqrt(1 - BUSY_GENERALISM**2)
        )
        rate = np.exp(habits.log_rate + habits.spread * min(busy, 4.5))
        joins = habits.curiosity * 0.36 * rate**0.55
        homes = 1 + np.random.poisson(habits.curiosity * 1.3 * rate**0.3)
        decay = 1 / (1 + np.exp(1.1 * specialism - 0.5))
        first_share = (1 - decay) / (1 - decay**homes)
        arrival = max(0, int(np.random.uniform(-1.3, 1.0) * habits.months))
        count, total, standing = 0, 0, 0.0
        for month in range(arrival, habits.months):
            earlier = count
            is_away = month > arrival and np.random.random() < AWAY_SHARE
            new = homes if month == arrival else np.random.poisson(joins)
            is_later = month > max(arrival, cutoff - 1)
            is_steered = effects.later_nearness or not is_later
            for _ in range(0 if is_away else new):
                for _attempt in range(12):
                    community = _next_community(
                        pools,
                        known[: count if is_steered else 0],
                        specialism,
                        effects.niche_log_odds,
                        effects.later_popularity or not is_later,
                    )
                    if is_steered and np.random.random() < CAMP_SHARE:
                        community = pools.by_camp[community, user % 2]
                    if last_user[community] != user and count < MOST_COMMUNITIES:
                        last_user[community] = user
                        known[count], is_member[count] = community, True
                        count += 1
                        break
            if month == arrival:
                homes = count
            stay = 0.9 + (
                STANDING.community_stay_log_odds * standing
                + effects.community_stay_log_odds * specialism
            )
            for slot in range(0 if is_away else count):
                if slot < homes:
                    actions = np.random.poisson(rate * first_share * decay**slot)
                    actions = max(actions, int(month == arrival or slot == 0))
                elif is_member[slot] and (slot >= earlier or _chance(stay)):
                    actions = 1 + np.random.poisson(0.1 * np.sqrt(rate))
                else:
                    actions, is_member[slot] = 0, False
                if actions:
                    if rows < len(activity):
                        activity[rows, 0], activity[rows, 1] = user, known[slot]
                        activity[rows, 2], activity[rows, 3] = month, actions
                    rows += 1
                    total += actions
            if month < cutoff or arrival >= cutoff:
                standing = _standing(total)
            if month < arrival + max(cutoff, 1):
                standings[user] = _standing(total)
            if _chance(
                -3.2
                + STANDING.platform_leave_log_odds * standing
                + effects.platform_leave_log_odds * specialism
            ):
                break
        specialisms[user] = specialism
    return rows
