"""Pushshift and Arctic Shift dumps of comments and submissions."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.landing import fields
from gs_warehouse.landing.tally import Tally
from gs_warehouse.landing.times import Times
from gs_warehouse.landing.values import numbers, post_keys, reddit_keys, trim

KEYS = {"author", "subreddit", "created_utc"}
PATHS = (
    *("author", "subreddit", "created_utc", "id", "parent_id", "score", "title?"),
    *("retrieved_on", "retrieved_utc"),
)


def read(blocks: Iterator[bytes], tally: Tally) -> Iterator[pa.Table]:
    """The comments and submissions of a dump."""
    times, kinds = Times(), pa.array(["comment", "submission"])
    for batch in fields.read(blocks, PATHS, tally):
        keys, parents = post_keys(batch.column("id")), batch.column("parent_id")
        parent_keys = reddit_keys(pc.binary_replace_slice(parents, 0, 3, ""))
        submission = pc.and_(batch.column("title?").is_valid(), parents.is_null())
        time = times.read(batch.column("created_utc"))
        retrieved = batch.column("retrieved_on")
        if retrieved.null_count:
            retrieved = pc.coalesce(retrieved, batch.column("retrieved_utc"))
        rows = {
            "line": batch.lines,
            "kind": kinds.take(submission.cast(pa.int8())),
            "user_name": trim(batch.column("author")),
            "community": trim(batch.column("subreddit")),
            "time": time,
            "id": pc.if_else(submission, pc.negate(pc.abs(keys)), keys),
            "parent_id": pc.if_else(pc.starts_with(parents, "t1_"), parent_keys, None),
            "score": numbers(batch.column("score"), lambda value: "."),
            "retrieved": times.read(retrieved),
        }
        yield tally.sift(pa.table(rows), [(time.is_null(), "no valid created_utc")])
