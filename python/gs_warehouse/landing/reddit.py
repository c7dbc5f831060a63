"""Pushshift and Arctic Shift dumps of comments and submissions."""

from collections.abc import Iterator
from itertools import groupby, islice

import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.landing import fields
from gs_warehouse.landing.tally import Tally
from gs_warehouse.landing.times import Times
from gs_warehouse.landing.values import (
    numbers,
    numbers_or_text,
    post_keys,
    reddit_keys,
    text,
    trim,
)

KEYS = {"author", "subreddit", "created_utc"}
POST = fields.shape(
    *("author", "subreddit", "created_utc", "id", "parent_id", "score", "title"),
    *("retrieved_on", "retrieved_utc", "updated_on"),
    _meta=("retrieved_2nd_on",),
)
READ_AGAIN = ("retrieved_utc", "updated_on", "_meta.retrieved_2nd_on")
# Python objects are fastest in batches that fit the cache, and Arrow in larger ones.
BATCH_BYTES = 2 << 20
BATCHES_AT_ONCE = 16


def read(blocks: Iterator[bytes], tally: Tally) -> Iterator[pa.Table]:
    """The comments and submissions of a dump."""
    times = Times()
    batches = map(_as_written, fields.read(blocks, POST, tally, BATCH_BYTES))
    for _, alike in groupby(batches, lambda batch: batch.schema):
        while some := list(islice(alike, BATCHES_AT_ONCE)):
            rows = _as_landed(pa.concat_batches(some), times)
            yield tally.sift(rows, [(rows["time"].is_null(), "no valid created_utc")])


def _as_written(batch: fields.Fields) -> pa.RecordBatch:
    # Spelling each field out is twice as fast as asking the batch for it by name.
    posts = batch.records
    parents = text([post.parent_id for post in posts])
    submission = parents.is_null()
    if submission.true_count:
        titled = pa.array([post.title is not None for post in posts])
        submission = pc.and_(submission, titled)
    retrieved = [post.retrieved_on or post.retrieved_utc for post in posts]
    columns = {
        "line": batch.lines,
        "submission": submission,
        "author": text([post.author for post in posts]),
        "subreddit": text([post.subreddit for post in posts]),
        "created": numbers_or_text([post.created_utc for post in posts]),
        "id": text([post.id for post in posts]),
        "parent_id": parents,
        "score": numbers_or_text([post.score for post in posts]),
        "retrieved": numbers_or_text(retrieved),
    }
    if any([post.retrieved_utc or post.updated_on or post._meta for post in posts]):
        columns |= {name: numbers_or_text(batch.values(name)) for name in READ_AGAIN}
    return pa.record_batch(columns)


def _as_landed(posts: pa.RecordBatch, times: Times) -> pa.Table:
    submission, parents = posts["submission"], posts["parent_id"]
    keys = post_keys(posts["id"])
    parent_keys = reddit_keys(pc.binary_replace_slice(parents, 0, 3, ""))
    rows = {
        "line": posts["line"],
        "kind": pa.array(["comment", "submission"]).take(submission.cast(pa.int8())),
        "user_name": trim(posts["author"]),
        "community": trim(posts["subreddit"]),
        "time": times.read(posts["created"]),
        "id": pc.if_else(submission, pc.negate(pc.abs(keys)), keys),
        "parent_id": pc.if_else(pc.starts_with(parents, "t1_"), parent_keys, None),
        "score": numbers(posts["score"], lambda value: "."),
        "retrieved": times.read(posts["retrieved"]),
    }
    later = [
        times.read(posts[name]) for name in READ_AGAIN if name in posts.schema.names
    ]
    rows["scored_at"] = pc.max_element_wise(rows["retrieved"], *later)
    return pa.table(rows)
