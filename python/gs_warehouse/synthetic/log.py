"""Writes a month as a plain log."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from gs_warehouse.synthetic.records import Kind, Posts, month_posts, month_threads
from gs_warehouse.synthetic.text import user_names
from gs_warehouse.synthetic.users import NULL
from gs_warehouse.synthetic.world import World

WRITERS = {"csv": csv.write_csv, "parquet": parquet.write_table}
# The share of actions that are recommended: in a user's favourite community of the
# month, and elsewhere.
FAVOURITE_SHARE, OTHER_SHARE = 0.6, 0.3


def with_own_names(world: World) -> World:
    """Communities named with spaces, so that no name is also one of Reddit's."""
    names = [name.replace("_", " ") for name in world.communities.names]
    return replace(world, communities=replace(world.communities, names=names))


def write_log(world: World, month: int, path: Path, log_format: str) -> None:
    """The records of the Reddit dump, without its bots and profile pages."""
    posts = month_posts(world, month)
    threads = month_threads(world, month, posts)
    users = pc.if_else(posts.kind == Kind.DELETED, "[deleted]", user_names(posts.user))
    table = pa.table(
        {
            "id": posts.id,
            "user": users,
            "community": pa.array(world.communities.names).take(posts.community),
            "time": pa.array(posts.time, pa.timestamp("s")),
            "parent_id": pa.array(threads.parent, mask=~posts.is_reply),
            "score": threads.score,
            "context": _contexts(world, month, posts),
        }
    )
    WRITERS[log_format](table.filter(posts.kind <= Kind.DELETED), path)


def _contexts(world: World, month: int, posts: Posts) -> pa.Array:
    """A recommender that offers more of the same; without effects, it is random."""
    rng = np.random.default_rng([world.seed, 9, month])
    activity = world.activity[month]
    busiest_first = activity[np.argsort(-activity[:, 2], kind="stable")]
    users, first = np.unique(busiest_first[:, 0], return_index=True)
    favourite = busiest_first[first, 1][np.searchsorted(users, posts.user)]
    is_pushed = (posts.community == favourite) & (world.effects != NULL)
    share = np.where(is_pushed, FAVOURITE_SHARE, OTHER_SHARE)
    return pc.if_else(rng.random(len(share)) < share, "recommended", "organic")
