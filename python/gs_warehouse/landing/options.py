"""The settings that say how a platform's plain logs are read."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

Column = Literal[
    "user", "community", "time", "count", "id", "parent_id", "score", "weight",
    "context", "title", "type", "action", "actor_id", "repo_id",
]  # fmt: skip
Header = Annotated[int, Field(strict=True)] | str | None


class ReadOptions(BaseModel):
    """Changing one of these reads again the logs that it bears on."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    columns: dict[Column, Header | list[str | None]] = Field(
        default={},
        description="Where each column of a log is, as in {user: listener}: a header, "
        "a dotted path, a position from 1, or a list to try in turn. Null ignores it.",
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
    quoting: bool | None = Field(
        default=None,
        description="False if quotes in CSV and TSV logs are ordinary characters; true "
        "if they enclose cells, even ones whose lines look like rows.",
    )
    allow_overlap: bool = Field(
        default=False,
        description="Count rows that one log repeats from another as more actions, "
        "where they would fail the build as a cumulative export.",
    )

    @property
    def by_position(self) -> bool:
        """Whether logs have no header."""
        return any(isinstance(wanted, int) for wanted in self.columns.values())

    @property
    def adds_columns(self) -> bool:
        """Whether a column is mapped that the readers of raw dumps do not have."""
        return bool(self.columns.get("weight") or self.columns.get("context"))

    @field_validator("columns")
    @classmethod
    def _one_way(cls, columns: dict[Column, Any]) -> dict[Column, Any]:
        given = [wanted for wanted in columns.values() if wanted is not None]
        if [] in given or "" in given:
            raise ValueError("give each column a header, or null to ignore it")
        positions = [wanted for wanted in given if isinstance(wanted, int)]
        if positions and (min(positions) < 1 or len(positions) < len(given)):
            raise ValueError("give headers, or else positions, which start at 1")
        return columns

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
