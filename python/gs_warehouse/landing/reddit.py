"""Pushshift and Arctic Shift dumps of comments and submissions."""

from collections.abc import Iterator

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
    *("retrieved_on", "retrieved_utc"),
)


def read(blocks: Iterator[bytes], tally: Tally) -> Iterator[pa.Table]:
    """The comments and submissions of a dump."""
    times, kinds = Times(), pa.array(["comment", "submission"])
    for batch in fields.read(blocks, POST, tally):
        # Spelling each field out is twice as fast as asking the batch for it by name.
        posts = batch.records
        keys = post_keys(text([post.id for post in posts]))
        parents = text([post.parent_id for post in posts])
        parent_keys = reddit_keys(pc.binary_replace_slice(parents, 0, 3, ""))
        submission = parents.is_null()
        if submission.true_count:
            titled = pa.array([post.title is not None for post in posts])
            submission = pc.and_(submission, titled)
        time = times.read(numbers_or_text([post.created_utc for post in posts]))
        retrieved = [post.retrieved_on or post.retrieved_utc for post in posts]
        scores = numbers_or_text([post.score for post in posts])
        rows = {
            "line": batch.lines,
            "kind": kinds.take(submission.cast(pa.int8())),
            "user_name": trim(text([post.author for post in posts])),
            "community": trim(text([post.subreddit for post in posts])),
            "time": time,
            "id": pc.if_else(submission, pc.negate(pc.abs(keys)), keys),
            "parent_id": pc.if_else(pc.starts_with(parents, "t1_"), parent_keys, None),
            "score": numbers(scores, lambda value: "."),
            "retrieved": times.read(numbers_or_text(retrieved)),
        }
        yield tally.sift(pa.table(rows), [(time.is_null(), "no valid created_utc")])
