"""GH Archive hours, in the timeline schema of 2012 to 2014 and the events schema."""

from collections.abc import Iterator
from typing import Any

import msgspec
import pyarrow as pa

from gs_warehouse.landing import jsonl
from gs_warehouse.landing.tally import Tally
from gs_warehouse.landing.times import Times
from gs_warehouse.landing.values import content_key, names, text

KEYS = {"type", "actor", "created_at"}
KINDS = {
    "PushEvent": "push",
    "PullRequestEvent": "pull_request",
    "ForkEvent": "fork",
    "WatchEvent": "star",
}


class Actor(msgspec.Struct, gc=False):
    login: Any = None


class Repo(msgspec.Struct, gc=False):
    id: Any = None
    name: Any = None
    owner: Any = None


class Payload(msgspec.Struct, gc=False):
    action: Any = None


class Event(msgspec.Struct, gc=False):
    """The fields that are read, from both schemas."""

    id: Any = None
    type: str | None = None
    actor: Actor | str | int | None = None
    repo: Repo | None = None
    payload: Payload | str | list[Any] | None = None
    created_at: Any = None
    repository: Repo | None = None


def read(blocks: Iterator[bytes], tally: Tally) -> Iterator[pa.Table]:
    """The pushes, opened pull requests, forks and stars of an hour."""
    times = Times()
    for batch in jsonl.batches(blocks, Event, tally, keep_texts=True):
        chosen = _actions(batch, tally)
        if not chosen:
            continue
        events = [batch.records[i] for i in chosen]
        repos = [e.repo or e.repository or Repo() for e in events]
        users = [e.actor.login if type(e.actor) is Actor else e.actor for e in events]
        time = times.read(text([e.created_at for e in events]))
        ids = [
            _number(e.id) or content_key(batch.texts[i].strip())
            for i, e in zip(chosen, events, strict=True)
        ]
        rows = {
            "line": batch.lines[chosen],
            "kind": text([KINDS[e.type] for e in events]),
            "user_name": names(users),
            "community": text([_full_name(repo) for repo in repos]),
            "repo_id": pa.array([_number(repo.id) for repo in repos], pa.int64()),
            "time": time,
            "id": pa.array(ids, pa.int64()),
        }
        yield tally.sift(pa.table(rows), [(time.is_null(), "no valid created_at")])


def _actions(batch: jsonl.Batch, tally: Tally) -> list[int]:
    """The places of the events that are actions. The others go in the tally."""
    chosen, skipped = [], []
    for i, event in enumerate(batch.records):
        kind = event.type
        if kind == "PullRequestEvent":
            if getattr(event.payload, "action", None) == "opened":
                chosen.append(i)
            else:
                skipped.append("PullRequestEvent, not opened")
        elif kind in KINDS:
            chosen.append(i)
        elif kind and kind.endswith("Event") and kind.isalpha() and len(kind) < 64:
            skipped.append(kind)
        else:
            tally.reject([batch.lines[i]], "no event type")
    tally.skips.update(skipped)
    return chosen


def _full_name(repo: Repo) -> str | None:
    name, owner = repo.name, repo.owner
    if not name or not isinstance(name, str):
        return None
    if "/" not in name:
        owner = owner.get("login") if isinstance(owner, dict) else owner
        return f"{owner}/{name}" if owner else None
    return None if name[0] == "/" or name[-1] == "/" else name


def _number(value: Any) -> int | None:
    try:
        number = int(value or 0)
    except (ValueError, TypeError, OverflowError):
        return None
    return number if 0 < number < 1 << 63 else None
