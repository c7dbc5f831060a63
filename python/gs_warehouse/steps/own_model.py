"""Matching the columns of a user's model to those of a log."""

import re
from collections.abc import Mapping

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
    matched = {}
    for column, name in found.items():
        kind = next(
            (k for k, form in KINDS.items() if re.fullmatch(form, types[name].lower())),
            None,
        )
        if column in ALLOWED and kind not in ALLOWED[column]:
            wanted = WANTED.get(ALLOWED[column], "a date or a timestamp")
            raise UserError(
                f"The model {settings.model} has the {column} in `{name}`, which is "
                f"{types[name]}. Cast it to {wanted}."
            )
        matched[column] = {"name": name, "kind": kind}
    return matched
