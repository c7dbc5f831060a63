"""GitHub's rules, for GH Archive's hours in both schemas and logs made from them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gs_warehouse.landing import fields, jsonl
from gs_warehouse.landing.tally import Tally
from gs_warehouse.landing.times import Times
from gs_warehouse.landing.values import content_key, trim, whole_numbers

EVENT = fields.shape(
    *("id", "type", "created_at"),
    actor=("id", "login"),
    payload=("action", "repo"),
    repo=("id", "name"),
    repository=("id", "owner", "name"),
)
PAYLOAD = msgspec.json.Decoder(fields.shape("action"))
TYPE = re.compile(r"([A-Z][A-Za-z0-9]{0,60})?Event")
KINDS = {
    "PushEvent": "push",
    "PullRequestEvent": "pull_request",
    "ForkEvent": "fork",
    "WatchEvent": "star",
}
BATCH_BYTES = 32 << 20


def is_dump(keys: set[str]) -> bool:
    """Whether JSON records with these keys are events as the archive has them."""
    is_flat = not keys.isdisjoint(
        {"repo_name", "repository_name", "actor_id", "action"}
    )
    return {"type", "actor", "created_at"} <= keys and not is_flat


def read(blocks: Iterator[bytes], tally: Tally) -> Iterator[pa.Table]:
    """The pushes, opened pull requests, forks and stars of an hour."""
    times = Times()
    for events in fields.read(blocks, EVENT, tally, BATCH_BYTES, with_texts=True):
        payloads = np.fromiter(events.values("payload"), object, len(events.lines))
        kinds, is_event = _kinds(events.column("type"), payloads.__getitem__, tally)
        tally.reject(events.lines[~is_event], "no event type")
        batch, kinds = events.only(np.asarray(kinds.is_valid())), kinds.drop_null()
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


def from_log(
    rows: pa.Table, cells: dict[str, pa.Array], tally: Tally
) -> tuple[pa.Table, np.ndarray]:
    """A log's rows with GitHub's own columns, and which of them are actions."""
    for name in cells.keys() & {"actor_id", "repo_id"}:
        rows = rows.append_column(name, whole_numbers(cells[name]))
    if "owner" in cells:
        names = pc.binary_join_element_wise(cells["owner"], cells["community"], "/")
        rows = rows.drop_columns("community").append_column("community", names)
    if "type" not in cells:
        return rows, np.ones(len(rows), bool)
    actions = cells.get("action", pa.nulls(len(rows)))
    kinds, is_event = _kinds(
        cells["type"], lambda m: actions.filter(m).to_pylist(), tally
    )
    return rows.append_column("kind", kinds), np.asarray(kinds.is_valid()) | ~is_event


def _kinds(
    types: pa.Array, payloads: Callable[[np.ndarray], Any], tally: Tally
) -> tuple[pa.Array, np.ndarray]:
    """Each row's kind of action, and whether it has an event's type at all.

    Events that are not actions have no kind, and go in the tally.
    """
    coded = types.dictionary_encode(null_encoding="encode")
    names, codes = coded.dictionary.to_pylist(), np.asarray(coded.indices)
    is_event = np.array([bool(TYPE.fullmatch(name or "")) for name in names])[codes]
    chosen = np.array([name in KINDS for name in names])[codes]
    for code, count in enumerate(np.bincount(codes[is_event & ~chosen])):
        tally.skip(names[code], count)
    if "PullRequestEvent" in names:
        pulls = codes == names.index("PullRequestEvent")
        actions = [_action(payload) for payload in payloads(pulls)]
        chosen[pulls] = [action == "opened" for action in actions]
        unknown, opened = actions.count(None), actions.count("opened")
        tally.skip("PullRequestEvent, with no action", unknown)
        tally.skip("PullRequestEvent, not opened", len(actions) - opened - unknown)
    kinds = pa.array([KINDS.get(name) for name in names], pa.string())
    return kinds.take(pa.array(codes, mask=~chosen)), is_event


def _action(payload: Any) -> str | None:
    """The action of a payload, which BigQuery gives as JSON text, or of a cell."""
    if isinstance(payload, str):
        with suppress(*jsonl.UNPARSED):
            payload = PAYLOAD.decode(payload)
    action = getattr(payload, "action", payload)
    is_word = isinstance(action, str) and not action.startswith("{")
    return action.strip('" ').lower() if is_word else None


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
        names = pc.coalesce(names, batch.column("repo"))
    partial = pc.or_(pc.starts_with(names, "/"), pc.ends_with(names, "/"))
    if not partial.true_count:
        return names
    spare = batch.column("payload.repo")  # where some events of 2011 have the name
    spare = pc.if_else(pc.match_substring_regex(spare, "./."), spare, None)
    return pc.if_else(partial, spare, names)
