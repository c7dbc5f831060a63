"""Writes a month as a Pushshift comment dump."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from backports import zstd

from gs_warehouse.support import interrupt
from gs_warehouse.synthetic import text
from gs_warehouse.synthetic.records import (
    DAY,
    Kind,
    Posts,
    Threads,
    month_posts,
    month_threads,
)
from gs_warehouse.synthetic.world import World

CHUNK = 20_000
WINDOW_BYTE, WINDOW_2_GIB = 5, bytes([(31 - 10) << 3])  # RFC 8878, 3.1.1.1.2
COMMENT = text.line_template(
    {
        "author": "$author",
        "author_flair_css_class": None,
        "author_flair_text": "#flair",
        "body": "$body",
        "can_gild": True,
        "controversiality": 0,
        "created_utc": "#time",
        "distinguished": None,
        "edited": False,
        "gilded": 0,
        "id": "$id",
        "is_submitter": False,
        "link_id": "t3_$link",
        "parent_id": "$parent",
        "permalink": "/r/$subreddit/comments/$link/a_synthetic_thread/$id/",
        "retrieved_on": "#retrieved",
        "score": "#score",
        "stickied": False,
        "subreddit": "$subreddit",
        "subreddit_id": "t5_$subreddit_id",
        "subreddit_type": "public",
    }
)


def write_comments(world: World, month: int, path: Path, long_window: bool) -> None:
    rng = np.random.default_rng([world.seed, 4, month])
    posts = month_posts(world, month)
    threads = month_threads(world, month, posts)
    names = pa.array(world.communities.names)
    compressor = zstd.ZstdCompressor(
        options={
            zstd.CompressionParameter.compression_level: 1,
            zstd.CompressionParameter.checksum_flag: 1,
        }
    )
    with path.open("wb") as file:
        for start in range(0, len(posts.id), CHUNK):
            interrupt.check()
            rows = slice(start, start + CHUNK)
            lines = _lines(
                rng,
                names,
                Posts._make(column[rows] for column in posts),
                Threads._make(column[rows] for column in threads),
            )
            file.write(compressor.compress(text.joined(lines)))
        file.write(compressor.flush())
        if long_window and len(posts.id):
            # A frame may declare more window than it uses. Readers then pay for
            # 2 GiB, as with real dumps, and the writer does not.
            file.seek(WINDOW_BYTE)
            file.write(WINDOW_2_GIB)


def _lines(
    rng: np.random.Generator, names: pa.Array, posts: Posts, threads: Threads
) -> pa.Array:
    user = text.user_names(posts.user)
    is_deleted, is_profile = posts.kind == Kind.DELETED, posts.kind == Kind.PROFILE
    author = pc.if_else(posts.kind == Kind.BOT, "AutoModerator", user)
    link = text.digits(threads.root, 36, 6)
    parent = pc.if_else(
        posts.is_reply,
        text.fill("t1_$id", {"id": text.digits(threads.parent, 36, 7)}),
        text.fill("t3_$id", {"id": link}),
    )
    profile = text.fill("u_$user", {"user": user})
    subreddit_id = np.where(is_profile, len(names) + posts.user, posts.community)
    columns = {
        "author": pc.if_else(is_deleted, "[deleted]", author),
        "flair": pc.if_else(posts.user % 5 == 0, '"Regular"', "null"),
        "body": pc.if_else(is_deleted, "[deleted]", text.prose(rng, len(user), 8.5)),
        "time": posts.time,
        "id": text.digits(posts.id, 36, 7),
        "link": link,
        "parent": parent,
        "retrieved": posts.time // 600 * 600 + 40 * DAY,
        "score": threads.score,
        "subreddit": pc.if_else(is_profile, profile, names.take(posts.community)),
        "subreddit_id": text.digits(subreddit_id + 2 * 36**4, 36, 5),
    }
    return text.fill(COMMENT, columns)
