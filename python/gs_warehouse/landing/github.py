"""GH Archive hours, in the timeline schema of 2012 to 2014 and the events schema."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.landing import fields
from gs_warehouse.landing.tally import Tally
from gs_warehouse.landing.times import Times
from gs_warehouse.landing.values import content_key, trim, whole_numbers

KEYS = {"type", "actor", "created_at"}
EVENT = fields.shape(
    *("id", "type", "created_at"),
    actor=("id", "login"),
    payload=("action",),
    repo=("id", "name"),
    repository=("id", "owner", "name"),
)
KINDS = {
    "PushEvent": "push",
    "PullRequestEvent": "pull_request",
    "ForkEvent": "fork",
    "WatchEvent": "star",
}
BATCH_BYTES = 32 << 20


def read(blocks: Iterator[bytes], tally: Tally) -> Iterator[pa.Table]:
    """The pushes, opened pull requests, forks and stars of an hour."""
    times = Times()
    for events in fields.read(blocks, EVENT, tally, BATCH_BYTES, with_texts=True):
        batch, kinds = _actions(events, tally)
        ids = whole_numbers(batch.column("id"))
        if ids.null_count:
            hashes = np.fromiter(
                (content_key(t.strip()) for t in batch.texts), np.int64
            )
            ids = pc.coalesce(ids, pa.array(hashes))
        time = times.read(batch.column("created_at"))
        rows = {
            "line": batch.lines,
            "kind": kinds,
            "user_name": trim(_either(batch, "actor.login", "actor")),
            "actor_id": whole_numbers(batch.column("actor.id")),
            "community": _full_names(batch),
            "repo_id": whole_numbers(_either(batch, "repo.id", "repository.id")),
            "time": time,
            "id": ids,
        }
        yield tally.sift(pa.table(rows), [(time.is_null(), "no valid created_at")])


def _actions(events: fields.Fields, tally: Tally) -> tuple[fields.Fields, pa.Array]:
    """The events that are actions, with their kinds. The others go in the tally."""
    coded = events.column("type").dictionary_encode(null_encoding="encode")
    types, codes = coded.dictionary.to_pylist(), np.asarray(coded.indices)
    chosen = np.array([name in KINDS for name in types])[codes]
    if "PullRequestEvent" in types:
        pulls = codes == types.index("PullRequestEvent")
        actions = events.only(pulls).values("payload.action")
        chosen[pulls] = [action == "opened" for action in actions]
    left_out = np.bincount(codes[~chosen])
    for code in left_out.nonzero()[0]:
        name = types[code] or ""
        if re.fullmatch(r"[A-Z][A-Za-z0-9]{0,60}Event", name):
            reason = f"{name}, not opened" if name in KINDS else name
            tally.skips[reason] += int(left_out[code])
        else:
            tally.reject(events.lines[codes == code], "no event type")
    kinds = pa.array([KINDS.get(name) for name in types], pa.string())
    return events.only(chosen), kinds.take(codes[chosen])


def _either(batch: fields.Fields, path: str, older_path: str) -> pa.Array:
    values = batch.column(path)
    return (
        pc.coalesce(values, batch.column(older_path)) if values.null_count else values
    )


def _full_names(batch: fields.Fields) -> pa.Array:
    """owner/name, or null if either part is missing."""
    names = batch.column("repo.name")
    if names.null_count:
        owner, name = batch.column("repository.owner"), batch.column("repository.name")
        names = pc.coalesce(names, pc.binary_join_element_wise(owner, name, "/"))
    partial = pc.or_(pc.starts_with(names, "/"), pc.ends_with(names, "/"))
    return pc.if_else(partial, None, names) if partial.true_count else names
