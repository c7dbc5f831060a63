"""Matches a log's headers to the columns that are read."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from gs_warehouse.errors import UserError

# In order of preference, and in the form that `simplify` gives.
COMMON_HEADERS = {
    "user": "user username author userid authorname authorid actor actorlogin login",
    "community": "community communityname subreddit subredditname communityid repo "
    "reponame repository repoid movieid itemid item",
    "time": "time timestamp createdutc createdat datetime date created month",
    "count": "count actions",
    "id": "id",
    "parent_id": "parentid",
    "score": "score",
    "weight": "",
    "context": "context",
}


def simplify(header: str) -> str:
    """A header without case, spaces, punctuation or a RecBole type."""
    return re.sub(r":(token|float)\s*$|[\W_]", "", header.casefold())


def match(header: Sequence[str], mapped: Mapping[Any, str | None]) -> dict[str, str]:
    """The header of each column that the log has.

    A mapped header that a file lacks gives way to the common ones, so the files of
    a platform need not all be alike.
    """
    found = {simplify(name): name for name in reversed(header)}
    claimed = {simplify(name) for name in mapped.values() if name}
    columns = {}
    for column, common in COMMON_HEADERS.items():
        wanted = mapped.get(column, "")
        if wanted is None:
            continue
        names = [simplify(wanted), *(n for n in common.split() if n not in claimed)]
        if wanted and wanted in header:
            columns[column] = wanted
        elif name := next((n for n in names if n and n in found), None):
            columns[column] = found[name]
    return columns


def require(header: Sequence[str], mapped: Mapping[Any, str | None]) -> dict[str, str]:
    """As `match`, but a required or mapped column that is missing is an error."""
    columns = match(header, mapped)
    needed = dict.fromkeys(["user", "community", *(c for c in mapped if mapped[c])])
    if missing := [column for column in needed if column not in columns]:
        shown = ", ".join(repr(name[:40]) for name in header[:40])
        example = ", ".join(f"{column}: HEADER" for column in missing)
        raise UserError(
            f"has no column for {' or '.join(missing)}. Its columns are {shown}. Map "
            f"them with the var columns, as in columns: {{{example}}}; add a header "
            "row if it has none; or move it out of data/ if it is not a log."
        )
    return columns


def positions(header: Sequence[str], columns: Mapping[str, str]) -> dict[str, int]:
    """Where each column is in a table whose headers may repeat."""
    for name in columns.values():
        if sum(other.casefold() == name.casefold() for other in header) > 1:
            raise UserError(f"has two columns named {name!r}. Rename one.")
    return {column: header.index(name) for column, name in columns.items()}
