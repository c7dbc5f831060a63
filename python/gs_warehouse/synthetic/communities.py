"""Synthetic communities: names, popularity, and the pools that users browse.

A community is a topic crossed with a facet. For most the facet is a style
(Pottery_Memes); for local ones it is a place (Zandwick_Campus). Users move along
both axes, so a sound embedding is additive in them, which plants the analogies.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

THEMES = (
    "Pottery", "Comets", "Noodles", "Robots", "Ferns", "Banjos", "Kayaks", "Puzzles",
    "Dragons", "Fossils", "Tramways", "Sonnets", "Ledgers", "Beetles", "Quilts",
    "Glaciers", "Pixels", "Teapots", "Gliders", "Castles", "Lenses", "Llamas",
    "Engines", "Murals", "Orchards", "Riddles", "Sandals", "Tides", "Waltzes", "Yurts",
)  # fmt: skip
STYLES = (
    "Rookies", "Veterans", "Memes", "Help", "News", "Pics", "Swap", "Lore", "Debates",
    "Projects", "Reviews", "Lounge",
)  # fmt: skip
SPORTS = ("Mudball", "Skyhoop", "Icewhack", "Logroll", "Kiteduel", "Bogrun")
SYLLABLES = (
    "za", "vel", "mo", "quin", "bry", "tho", "lu", "fen", "dra", "wim", "ko", "sna",
    "pel", "yor", "gli", "nub",
)  # fmt: skip

# The chance that a user's next community shares the topic, or the topic or facet,
# of one they know. Otherwise it shares only the theme.
STYLED_STEPS = (0.55, 0.72)
LOCAL_STEPS = (0.45, 0.97)

Analogy = tuple[str, int, int]


class Pools(NamedTuple):
    """Groups of communities to draw from by popularity. Pool 0 holds them all."""

    of_community: NDArray[np.int64]  # topic, facet and theme pool of each community
    steps: NDArray[np.float64]
    starts: NDArray[np.int64]
    members: NDArray[np.int64]
    cumulative: NDArray[np.float64]  # popularity, summed along `members` from zero
    by_camp: NDArray[np.int64]  # what each community is to a rookie, and to a veteran


@dataclass(frozen=True)
class Communities:
    names: list[str]
    pools: Pools
    analogies: list[Analogy]
    dimension: tuple[str, int, int]


def made_up_word(number: int) -> str:
    """A different pronounceable word for each number."""
    high, low = divmod(number, len(SYLLABLES))
    word = SYLLABLES[low] + SYLLABLES[(high + 7 * low + 3) % len(SYLLABLES)]
    if high >= len(SYLLABLES):
        word += made_up_word(high // len(SYLLABLES)).lower()
    return word.capitalize()


def plant_communities(count: int, seed: int) -> Communities:
    """Lay out `count` communities, at least 40."""
    sports = SPORTS[: int(np.clip(count // 60, 2, len(SPORTS)))]
    places = int(np.clip(count // 25, 4, 48))
    rows = [(f"{sport}_League", sport, "League", "Local") for sport in sports]
    analogies: list[Analogy] = []
    for number in range(places):
        place, city = made_up_word(number) + "wick", len(rows)
        teams = sorted({number % len(sports), number // 2 % len(sports)})
        for kind in ("City", "Campus", *(sports[team] for team in teams)):
            rows.append((f"{place}_{kind}", kind, place, "Local"))
        analogies.append(("university_city", city + 1, city))
        for column, sport in enumerate(teams, city + 2):
            analogies += [("team_city", column, city), ("team_sport", column, sport)]

    local = len(rows)
    styles = int(np.clip((count - local) // 9, 4, len(STYLES)))
    themes = int(np.clip((count - local) // styles // 2, 2, len(THEMES)))
    for number in range(count - local):
        topic_number, style = divmod(number, styles)
        variant, theme = divmod(topic_number, themes)
        topic = (made_up_word(variant) if variant else "") + THEMES[theme]
        rows.append((f"{topic}_{STYLES[style]}", topic, STYLES[style], THEMES[theme]))

    names, *axes = zip(*rows, strict=True)
    groups = np.stack([np.unique(axis, return_inverse=True)[1] for axis in axes], 1)
    rng = np.random.default_rng([seed, 0])
    spread = 0.45 + 0.1 * np.log10(count)
    popularity = (
        rng.lognormal(0, spread, count)
        * (rng.lognormal(0, spread, count)[groups[:, 0]])
    )
    # Communities that carry a planted truth are large enough for the vocabulary.
    popularity[: local + 2] = popularity.mean() * rng.lognormal(0.3, 0.3, local + 2)
    popularity[: len(sports)] *= 2
    steps = np.where(np.arange(count)[:, None] < local, LOCAL_STEPS, STYLED_STEPS)
    # Styles come in twos, of which rookies prefer the first and veterans the second.
    by_camp = np.stack([np.arange(count)] * 2, 1)
    for first in range(local, count - 1):
        if (style := (first - local) % styles) % 2 == 0 and style + 1 < styles:
            by_camp[first : first + 2] = first, first + 1
    pools = _pools(groups, steps, popularity, by_camp)
    return Communities(list(names), pools, analogies, ("experience", local, local + 1))


def _pools(
    groups: NDArray[np.int64],
    steps: NDArray[np.float64],
    popularity: NDArray[np.float64],
    by_camp: NDArray[np.int64],
) -> Pools:
    count = len(groups)
    sizes = groups.max(axis=0) + 1
    of_community = groups + 1 + np.cumsum(sizes) - sizes
    pool = np.concatenate([np.zeros(count, np.int64), of_community.T.ravel()])
    members = np.argsort(pool, kind="stable") % count
    starts = np.concatenate([[0], np.cumsum(np.bincount(pool))])
    cumulative = np.concatenate([[0], np.cumsum(popularity[members])])
    return Pools(of_community, steps, starts, members, cumulative, by_camp)
