"""Writes a month as a plain log."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from gs_warehouse.synthetic.records import Kind, month_posts, month_threads
from gs_warehouse.synthetic.text import user_names
from gs_warehouse.synthetic.world import World

WRITERS = {"csv": csv.write_csv, "parquet": parquet.write_table}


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
        }
    )
    WRITERS[log_format](table.filter(posts.kind <= Kind.DELETED), path)
