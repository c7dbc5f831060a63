"""Writes a month as GH Archive hours."""

import io
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from isal import igzip
from numpy.typing import NDArray

from gs_warehouse.support import interrupt
from gs_warehouse.synthetic import text
from gs_warehouse.synthetic.github_events import ACTIONS, OTHERS, event_template
from gs_warehouse.synthetic.records import FIRST_ID, Kind, month_posts
from gs_warehouse.synthetic.world import World

HOUR = 3600
CHUNK = 10_000
OTHER_SHARE = 0.35  # events that are not actions, for one record
TIMELINE_END = np.datetime64("2015-01")
RENAMED_EVERY = 25  # repositories


def repository_names(world: World) -> list[str]:
    """The latest name of each community."""
    return [name.lower().replace("_", "/") for name in world.communities.names]


def month_hours(world: World, month: int, hours: int | None) -> dict[str, int]:
    """File names and first seconds of a month's share of `hours`; by default, one
    a day. They are evenly spread and end with the month's last hour."""
    begin, end = world.seconds(month), world.seconds(month + 1)
    length, months = (end - begin) // HOUR, len(world.activity)
    count = length // 24 if hours is None else (hours + month) // months
    starts = [begin + ((n + 1) * length // count - 1) * HOUR for n in range(count)]
    times = [datetime.fromtimestamp(start, UTC) for start in starts]
    return {f"{t:%Y-%m-%d}-{t.hour}.json.gz": int(t.timestamp()) for t in times}


def month_events(
    world: World, month: int, hours: dict[str, int]
) -> Iterator[tuple[str, bytes]]:
    """The name and content of each hour's file."""
    rng = np.random.default_rng([world.seed, 5, month])
    posts = month_posts(world, month)
    kept = np.flatnonzero(np.isin(posts.kind, [Kind.ACTION, Kind.BOT]))
    others = rng.choice(kept, int(OTHER_SHARE * len(kept)))
    shape = np.concatenate(
        [
            rng.choice(len(ACTIONS), len(kept), p=[event[2] for event in ACTIONS]),
            rng.choice(len(OTHERS), len(others), p=[event[2] for event in OTHERS])
            + len(ACTIONS),
        ]
    )
    order = rng.permutation(len(shape))
    post, shape = np.concatenate([kept, others])[order], shape[order]
    is_timeline = bool(world.month(month) < TIMELINE_END)
    templates = [event_template(*event[:2], is_timeline) for event in ACTIONS + OTHERS]
    owners, names = _names_in(world, month)
    first_id = 2 * (int(posts.id[:1].sum()) - FIRST_ID) + 2_000_000_000

    hour = np.arange(len(post)) * len(hours) // max(len(post), 1)
    begins = np.array(list(hours.values()))
    times = np.sort(begins[hour] + rng.integers(0, HOUR, len(post)))

    @lru_cache(1)
    def chunk_lines(start: int) -> pa.Array:
        interrupt.check()
        chunk = slice(start, start + CHUNK)
        rows = post[chunk]
        user, repo = posts.user[rows], posts.community[rows]
        is_bot = posts.kind[rows] == Kind.BOT
        sha = text.digits(rng.integers(0, 16**10, len(rows)), 16, 10)
        columns = {
            "id": first_id + start + np.arange(len(rows)),
            "user": pc.if_else(is_bot, "tidy[bot]", text.user_names(user)),
            "user_id": np.where(is_bot, 1, user + 1000),
            "repo_id": repo + 1000,
            "owner": owners.take(repo),
            "name": names.take(repo),
            "time": _times(times[chunk], is_timeline),
            "number": rng.integers(1, 2000, len(rows)),
            "sha": pc.binary_repeat(sha, 4),
            "body": text.prose(rng, len(rows), 4),
        }
        return _lines(templates, shape[chunk], pa.record_batch(columns))

    bounds = np.searchsorted(hour, np.arange(len(hours) + 1)).tolist()
    for name, (first, last) in zip(hours, pairwise(bounds), strict=True):
        content = io.BytesIO()
        with igzip.IGzipFile(None, "wb", 1, content, mtime=0) as file:
            for start in range(first - first % CHUNK, last, CHUNK):
                lines = chunk_lines(start)[max(first - start, 0) : last - start]
                file.write(text.joined(lines))
        yield name, content.getvalue()


def _names_in(world: World, month: int) -> tuple[pa.Array, pa.Array]:
    """Owners and names. A few lose a suffix three quarters of the way through."""
    parts = [name.split("/") for name in repository_names(world)]
    if month < len(world.activity) * 3 // 4:
        for part in parts[world.communities.dimension[2] + 1 :: RENAMED_EVERY]:
            part[1] += "-draft"
    owners, names = zip(*parts, strict=True)
    return pa.array(owners), pa.array(names)


def _times(seconds: NDArray[np.int64], is_timeline: bool) -> pa.Array:
    shift, zone = (-8 * HOUR, "-08:00") if is_timeline else (0, "Z")
    plain = pa.array(seconds + shift, pa.timestamp("s")).cast(pa.string())
    return text.fill("$time" + zone, {"time": pc.replace_substring(plain, " ", "T")})


def _lines(
    templates: list[str], shape: NDArray[np.int64], columns: pa.RecordBatch
) -> pa.Array:
    """Each row through the template of its shape, in the rows' order."""
    strings = columns.cast(pa.schema((n, pa.string()) for n in columns.schema.names))
    lines = [
        text.fill(template, strings.filter(shape == number))
        for number, template in enumerate(templates)
    ]
    return pa.concat_arrays(lines).take(np.argsort(np.argsort(shape, kind="stable")))
