"""The settings that say how a platform's plain logs are read."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

Column = Literal[
    "user",
    "community",
    "time",
    "count",
    "id",
    "parent_id",
    "score",
    "weight",
    "context",
]


class ReadOptions(BaseModel):
    """Changing one of these reads again the logs that it bears on."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    columns: dict[Column, str | None] = Field(
        default={},
        description="The header of each column of a log, as in {user: listener}, "
        "where it is not a common one. Null ignores a column.",
    )
    date_format: str | None = Field(
        default=None,
        description="How a log writes dates that are not ISO dates or epoch times: a "
        "strptime pattern such as %d/%m/%Y, 'excel' for serial days, or 'epoch' for "
        "seconds before 1973.",
    )
    decimal_mark: Literal[".", ","] | None = Field(
        default=None,
        description="The decimal mark of a log, for numbers such as 1.234 or 1,234.",
    )
    encoding: str = Field(
        default="utf-8",
        description="The encoding of CSV and TSV logs with no byte-order mark.",
    )
    allow_overlap: bool = Field(
        default=False,
        description="Count rows that one log repeats from another as more actions, "
        "where they would fail the build as a cumulative export.",
    )

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str) -> str:
        try:
            "".encode(name)
        except LookupError:
            raise ValueError("not an encoding; try utf-8 or cp1252") from None
        return name

    @field_validator("date_format")
    @classmethod
    def _has_year(cls, pattern: str | None) -> str | None:
        if pattern not in (None, "excel", "epoch") and "%y" not in str(pattern).lower():
            raise ValueError("use a pattern such as %d/%m/%Y, or 'excel' or 'epoch'")
        return pattern
