"""Pushshift and Arctic Shift dumps of comments and submissions."""

from collections.abc import Iterator
from typing import Any

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.landing import jsonl
from gs_warehouse.landing.tally import Tally
from gs_warehouse.landing.times import Times
from gs_warehouse.landing.values import (
    names,
    numbers,
    numbers_or_text,
    reddit_keys,
    text,
)

KEYS = {"author", "subreddit", "created_utc"}
KINDS = ("comment", "submission")


class Post(msgspec.Struct, gc=False):
    """The fields that are read. None has a fixed type across the years."""

    author: Any = None
    created_utc: Any = None
    id: Any = None
    parent_id: Any = None
    retrieved_on: Any = None
    retrieved_utc: Any = None
    score: Any = None
    subreddit: Any = None
    title: Any = None


def read(blocks: Iterator[bytes], tally: Tally) -> Iterator[pa.Table]:
    """The comments and submissions of a dump."""
    times = Times()
    for batch in jsonl.batches(blocks, Post, tally):
        posts = batch.records
        submission = pa.array(
            [p.title is not None and not p.parent_id for p in posts], pa.bool_()
        )
        keys = post_keys(text([p.id for p in posts]))
        parents = text([p.parent_id for p in posts])
        replies = pc.starts_with(parents, "t1_")
        parents = reddit_keys(pc.binary_replace_slice(parents, 0, 3, ""))
        time = times.read(numbers_or_text([p.created_utc for p in posts]))
        retrieved = [p.retrieved_on or p.retrieved_utc for p in posts]
        rows = {
            "line": batch.lines,
            "kind": pa.array(KINDS).take(submission.cast(pa.int8())),
            "user_name": names([p.author for p in posts]),
            "community": names([p.subreddit for p in posts]),
            "time": time,
            "id": pc.if_else(submission, pc.negate(pc.abs(keys)), keys),
            "parent_id": pc.if_else(replies, parents, None),
            "score": numbers(numbers_or_text([p.score for p in posts]), lambda _: "."),
            "retrieved": times.read(numbers_or_text(retrieved)),
        }
        yield tally.sift(pa.table(rows), [(time.is_null(), "no valid created_utc")])


def post_keys(ids: pa.Array) -> pa.Array:
    """Keys of ids with or without their prefix; negative for t3_, a submission."""
    if not pc.any(pc.starts_with(ids, "t")).as_py():
        return reddit_keys(ids)
    keys = reddit_keys(pc.replace_substring_regex(ids, "^t[13]_", ""))
    return pc.if_else(pc.starts_with(ids, "t3_"), pc.negate(keys), keys)
