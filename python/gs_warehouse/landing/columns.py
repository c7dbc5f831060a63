"""Matches a log's headers to the columns that are read."""

import difflib
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from gs_warehouse.errors import UserError
from gs_warehouse.landing.manifest import Reading

Mapped = Mapping[Any, Any]  # the var `columns`

# In order of preference, and in the form that `simplify` gives.
COMMON_HEADERS = {
    "user": "user username author userid authorname authorid actor actorlogin login",
    "community": "community communityname subreddit subredditname communityid repo "
    "reponame repository repoid movieid itemid item repositoryname",
    "time": "time timestamp createdutc createdat datetime date created month",
    "count": "count actions",
    "id": "id",
    "parent_id": "parentid",
    "score": "score",
    "weight": "",
    "context": "context",
    "year": "year",
    "day": "day",
}
PLATFORM_HEADERS = {
    "reddit": {
        "title": "title",
        "retrieved_on": "retrievedon",
        "retrieved_utc": "retrievedutc",
        "updated_on": "updatedon",
        "retrieved_2nd_on": "metaretrieved2ndon retrieved2ndon",
    },
    "github": {
        "type": "type eventtype",
        "action": "payloadaction action payload",
        "actor_id": "actorid",
        "repo_id": "repoid repositoryid",
        "owner": "repositoryowner",
    },
}
# A platform's own name for a column leaves no doubt, whatever else a file has.
CERTAIN = {
    "reddit": {"author", "subreddit", "createdutc"},
    "github": {"actorlogin", "reponame", "repositoryname", "createdat"},
}
# Columns that complete another, and mean nothing unless it has one of these headers.
COMPLETES = {
    "year": ("time", "month"),
    "day": ("time", "month"),
    "actor_id": ("user", "actorlogin actor login user username"),
    "repo_id": ("community", "community repo reponame repository repositoryname"),
    "owner": ("community", "repositoryname"),
}
CONTESTED = ("user", "community", "time", "count")
REQUIRED = ("user", "community")


@lru_cache(4096)
def simplify(header: str) -> str:
    """A header without case, spaces, punctuation or a RecBole type."""
    return re.sub(r":(token|float)\s*$|[\W_]", "", header.casefold())


def choices(wanted: Any) -> list[Any]:
    """A mapping's headers or positions, in order; None among them allows for none."""
    return list(wanted) if isinstance(wanted, list | tuple) else [wanted]


def candidates(
    platform: str, header: Sequence[str], mapped: Mapped
) -> dict[str, list[str]]:
    """For each column that a log has, the headers that could be it; the best first."""
    spellings: dict[str, list[str]] = {}
    for name in sorted(header, key=lambda name: name.startswith("_")):
        spellings.setdefault(simplify(name), []).append(name)
    spellings.pop("", None)
    claimed = {
        simplify(str(name))
        for column, wanted in mapped.items()
        for name in choices(wanted)
        if name and column not in ("weight", "context")  # these may share a header
    }
    found: dict[str, list[str]] = {}
    for column, common in (COMMON_HEADERS | PLATFORM_HEADERS.get(platform, {})).items():
        if column in mapped:
            wanted = [str(name) for name in choices(mapped[column]) if name]
            alike = [n for name in wanted for n in spellings.get(simplify(name), [])]
            names = [name for name in wanted if name in header] + alike
        else:
            keys = [key for key in common.split() if key not in claimed]
            names = [name for key in keys for name in spellings.get(key, [])]
            other, keys_of_other = COMPLETES.get(column, ("", ""))
            if (
                other
                and simplify(found.get(other, [""])[0]) not in keys_of_other.split()
            ):
                continue
        if names:
            is_sure = column in mapped or simplify(names[0]) in CERTAIN.get(
                platform, ()
            )
            found[column] = names if column in CONTESTED and not is_sure else names[:1]
    return found


def match(platform: str, header: Sequence[str], mapped: Mapped) -> dict[str, str]:
    """The header of each column that a log has."""
    found = candidates(platform, header, mapped)
    return {column: names[0] for column, names in found.items()}


def require(header: Sequence[str], found: Mapping[str, Any], mapped: Mapped) -> None:
    """Fail a log that lacks a required column, or a mapped one."""
    shown = ", ".join(repr(name[:40]) for name in header[:40])
    for column, wanted in mapped.items():
        if column not in found and None not in (names := choices(wanted)):
            near = difflib.get_close_matches(str(names[0]), header, n=1)
            raise UserError(
                f"has no column for {column}: the var columns gives "
                f"{' or '.join(map(repr, names))}, and its columns are {shown}."
                + (f" Did you mean {near[0]!r}?" if near else "")
                + " Where files differ, list each one's header, as in "
                f"{{{column}: [{names[0]}, OTHER]}}."
            )
    if missing := [column for column in REQUIRED if column not in found]:
        example = ", ".join(f"{column}: HEADER" for column in missing)
        raise UserError(
            f"has no column for {' or '.join(missing)}. Its columns are {shown}. Map "
            f"them with the var columns, as in columns: {{{example}}}, or by position "
            "from 1 if it has no header; or move it out of data/ if it is not a log."
        )


def without_doubt(header: Sequence[str], mapped: Mapped) -> dict[str, str]:
    """The header of each of a log's columns, where its rows cannot be compared."""
    found = candidates("", header, mapped)
    require(header, found, mapped)
    for column, (first, *others) in found.items():
        if others and simplify(first) != column:
            raise UserError(
                f"has two columns that could be the {column}, {first!r} and "
                f"{others[0]!r}. Choose with the var columns: {{{column}: {first}}}."
            )
    return {c: names[0] for c, names in found.items() if c not in ("year", "day")}


def disagreement(column: str, first: str, second: str) -> UserError:
    return UserError(
        f"has two columns that could be the {column}, {first!r} and {second!r}, and "
        f"they disagree. Choose with the var columns: {{{column}: {first}}} or "
        f"{{{column}: {second}}}."
    )


def mixed_headers(logs: Mapping[str, Reading], mapped: Mapped) -> dict[str, str]:
    """The logs that would name people or places by ids where others use names."""
    found = {}
    for column in set(REQUIRED) - mapped.keys():
        first: dict[str, tuple[str, Reading]] = {}
        for path, log in logs.items():
            if not (name := log.columns.get(column)):
                continue
            for key, (other, theirs) in first.items():
                if key != simplify(name) and (
                    key in map(simplify, log.header)
                    or simplify(name) in map(simplify, theirs.header)
                    or key.endswith("id") != simplify(name).endswith("id")
                ):
                    both = f"{theirs.columns[column]}, {name}"
                    found[path] = (
                        f"would take the {column} from {name!r}, and {other} takes it "
                        f"from {theirs.columns[column]!r}. Choose one with the var "
                        "columns; or if they hold the same names, list both: "
                        f"{{{column}: [{both}]}}."
                    )
            if path not in found:
                first.setdefault(simplify(name), (path, log))
    return found


def check_unique(header: Sequence[str], wanted: Sequence[str]) -> None:
    """Fail a table that has a wanted header twice."""
    for name in wanted:
        if sum(other.casefold() == name.casefold() for other in header) > 1:
            raise UserError(f"has two columns named {name!r}. Rename one.")
