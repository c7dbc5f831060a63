"""Matching the columns of a user's model to those of a log, or of events."""

import re
from collections.abc import Mapping
from typing import Any

from gs_warehouse.config.build import Build
from gs_warehouse.errors import UserError
from gs_warehouse.landing import columns

KINDS = {
    "integer": r"u?(tiny|small|big|huge)?int(eger)?|long|decimal\(\d+, ?0\)",
    "fraction": r"float|double|real|decimal.*",
    "time": r"date|timestamp.*",
    "text": r"varchar.*|string|text|uuid|enum.*",
}
NAME, NUMBER = ("text", "integer"), ("integer", "fraction")
ALLOWED = {
    "user": NAME,
    "community": NAME,
    "id": NAME,
    "parent_id": NAME,
    "time": ("time", "integer"),
    "count": NUMBER,
    "weight": NUMBER,
    "score": NUMBER,
}
WANTED = {NAME: "text or an integer", NUMBER: "a number"}


def match_columns(
    build: Build, platform: str, types: Mapping[str, str]
) -> dict[str, dict[str, str | None]]:
    """For each column of a log that the model has, its `name` and `kind` there."""
    settings = build.platforms[platform]
    try:
        found = columns.without_doubt(list(types), settings.columns)
    except UserError as error:
        raise UserError(f"The model {settings.model} {error}") from None
    return _with_kinds(str(settings.model), found, types)


def match_event_columns(build: Build, types: Mapping[str, str]) -> dict[str, Any]:
    """The same for the model of events; `only_platform` where it names none."""
    model = str(build.machine.events_model)
    names = {name.lower(): name for name in types}
    names.setdefault("user", names.get("user_name", ""))
    wanted = ["study", "user", "time"]
    if "platform" in names or len(build.platforms) > 1:
        wanted.insert(0, "platform")
    if missing := [column for column in wanted if not names.get(column)]:
        raise UserError(
            f"The model {model} has no column `{missing[0]}`. It needs "
            f"{', '.join(wanted)}, and has {', '.join(types)}."
        )
    found = _with_kinds(model, {column: names[column] for column in wanted}, types)
    return {**found, "only_platform": next(iter(build.platforms))}


def _with_kinds(
    model: str, found: Mapping[str, str], types: Mapping[str, str]
) -> dict[str, dict[str, str | None]]:
    matched = {}
    for column, name in found.items():
        kind = next(
            (k for k, form in KINDS.items() if re.fullmatch(form, types[name].lower())),
            None,
        )
        if column in ALLOWED and kind not in ALLOWED[column]:
            wanted = WANTED.get(ALLOWED[column], "a date or a timestamp")
            raise UserError(
                f"The model {model} has the {column} in `{name}`, which is "
                f"{types[name]}. Cast it to {wanted}."
            )
        matched[column] = {"name": name, "kind": kind}
    return matched
