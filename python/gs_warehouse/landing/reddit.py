"""Reddit's rules, for Pushshift and Arctic Shift dumps and for logs made from them."""

from collections.abc import Iterator, Mapping
from itertools import groupby, islice

import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.errors import UserError
from gs_warehouse.landing import fields
from gs_warehouse.landing.columns import simplify
from gs_warehouse.landing.tally import Tally
from gs_warehouse.landing.times import Times
from gs_warehouse.landing.values import (
    empty_to_null,
    numbers,
    numbers_or_text,
    post_keys,
    reddit_keys,
    text,
    trim,
    whole_numbers,
)

POST = fields.shape(
    *("author", "subreddit", "created_utc", "id", "parent_id", "score", "title"),
    *("retrieved_on", "retrieved_utc", "updated_on"),
    _meta=("retrieved_2nd_on",),
)
# When a post was collected. Its score is from the latest of them.
READ_TIMES = {
    "retrieved_on": "retrieved_on",
    "retrieved_utc": "retrieved_utc",
    "updated_on": "updated_on",
    "retrieved_2nd_on": "_meta.retrieved_2nd_on",
}
KINDS = pa.array(["comment", "submission"])
# Python objects are fastest in batches that fit the cache, and Arrow in larger ones.
BATCH_BYTES = 2 << 20
BATCHES_AT_ONCE = 16


def is_dump(keys: set[str]) -> bool:
    """Whether JSON records with these keys are posts, rather than a log of counts."""
    return {"author", "subreddit", "created_utc"} <= keys and "count" not in keys


def read(blocks: Iterator[bytes], tally: Tally) -> Iterator[pa.Table]:
    """The comments and submissions of a dump."""
    times = Times()
    batches = map(_as_written, fields.read(blocks, POST, tally, BATCH_BYTES))
    for _, alike in groupby(batches, lambda batch: batch.schema):
        while some := list(islice(alike, BATCHES_AT_ONCE)):
            rows = _from_dump(pa.concat_batches(some), times)
            yield tally.sift(rows, [(rows["time"].is_null(), "no valid created_utc")])


def _as_written(batch: fields.Fields) -> pa.RecordBatch:
    # Spelling each field out is twice as fast as asking the batch for it by name.
    posts = batch.records
    columns = {
        "line": batch.lines,
        "user": text([post.author for post in posts]),
        "community": text([post.subreddit for post in posts]),
        "time": numbers_or_text([post.created_utc for post in posts]),
        "id": text([post.id for post in posts]),
        "parent_id": text([post.parent_id for post in posts]),
        "score": numbers_or_text([post.score for post in posts]),
        "retrieved_on": numbers_or_text([post.retrieved_on for post in posts]),
    }
    if columns["parent_id"].null_count:
        columns["title"] = text([None if p.title is None else "x" for p in posts])
    if [True for post in posts if post.retrieved_utc or post.updated_on or post._meta]:
        columns |= {n: numbers_or_text(batch.values(f)) for n, f in READ_TIMES.items()}
    return pa.record_batch(columns)


def _from_dump(posts: pa.RecordBatch, times: Times) -> pa.Table:
    cells = dict(zip(posts.schema.names, posts.columns, strict=True))
    cells |= {name: trim(cells[name]) for name in ("user", "community")}
    rows = {
        "line": posts["line"],
        "time": times.read(posts["time"]),
        "score": numbers(posts["score"], lambda value: "."),
    }
    return pa.table(rows | _landed(cells))


def check_kind(header: list[str], columns: Mapping[str, str]) -> None:
    """Fail a log whose rows could be submissions, or comments under their titles."""
    has_text = {"body", "comment", "commentbody", "linkid"} & set(map(simplify, header))
    if (
        "title" in columns
        and "parent_id" not in columns
        and (has_text or "count" in columns)
    ):
        raise UserError(
            "has titles and no parent_id, so its rows could be submissions or "
            "comments. Set the var "
            f"columns to {{title: [{columns['title']}, null]}} for "
            "submissions, or to {title: null} for comments."
        )


def from_log(cells: dict[str, pa.Array]) -> dict[str, pa.Array]:
    """The landed columns that Reddit's rules decide, from a log's columns."""
    if "title" in cells:
        cells = cells | {"title": empty_to_null(cells["title"])}
    return _landed(cells)


def _landed(cells: dict[str, pa.Array]) -> dict[str, pa.Array]:
    rows = {
        "user_name": users(cells["user"]),
        "community": subreddits(cells["community"]),
    }
    if cells.keys() & {"id", "parent_id", "title"}:
        nothing = pa.nulls(len(cells["user"]), pa.string())
        ids, parents, titles = (
            cells.get(name, nothing) for name in ("id", "parent_id", "title")
        )
        keys = post_keys(ids)
        is_titled = pc.and_(parents.is_null(), titles.is_valid())
        is_submission = pc.or_(is_titled, pc.starts_with(ids, "t3_").fill_null(False))
        rows["kind"] = KINDS.take(is_submission.cast(pa.int8()))
        rows["id"] = pc.if_else(is_submission, pc.negate(pc.abs(keys)), keys)
        rows["parent_id"] = _parent_keys(parents, ids)
    if read := {
        name: Times().read(cells[name]) for name in READ_TIMES if name in cells
    }:
        rows["scored_at"] = pc.max_element_wise(*read.values())
        if first := [read[name] for name in list(READ_TIMES)[:2] if name in read]:
            rows["retrieved"] = pc.coalesce(*first)
    return rows


def users(names: pa.Array) -> pa.Array:
    """Names without u/. Python's None stands where an account was deleted."""
    names = _without_prefix(names, "u/", "")
    is_gone = pc.equal(names, "None")
    return pc.if_else(is_gone, "[deleted]", names) if is_gone.true_count else names


def subreddits(names: pa.Array) -> pa.Array:
    """Names without r/, and profile pages as the dumps spell them."""
    return _without_prefix(_without_prefix(names, "r/", ""), "u/", "u_")


def _without_prefix(names: pa.Array, prefix: str, replacement: str) -> pa.Array:
    if b"/" not in (names.buffers()[2] or pa.py_buffer(b"")).to_pybytes():
        return names
    return pc.replace_substring_regex(
        names, f"^/?{prefix}(.+?)/?$", rf"{replacement}\1"
    )


def _parent_keys(parents: pa.Array, ids: pa.Array) -> pa.Array:
    """The key of the comment replied to; null under a submission."""
    is_reply, is_top = (pc.starts_with(parents, prefix) for prefix in ("t1_", "t3_"))
    keys = reddit_keys(pc.binary_replace_slice(parents, 0, 3, ""))
    keys = pc.if_else(is_reply, keys, None)
    is_bare = pc.invert(pc.or_(is_reply, is_top))
    if not is_bare.true_count:
        return keys
    # A parent is older than its reply, so its base-36 id is no longer. A longer one is
    # that id in base 10, as the Pushshift API gave it.
    own = pc.replace_substring_regex(ids, "^t1_", "")
    is_longer = pc.greater(pc.binary_length(parents), pc.binary_length(own))
    is_decimal = pc.and_not(is_longer, pc.ascii_is_decimal(own))
    decimal = pc.if_else(is_decimal, whole_numbers(parents), None)
    return pc.if_else(is_bare, pc.coalesce(decimal, reddit_keys(parents)), keys)
