"""Every var, with its default and its bounds."""

import calendar
import datetime
import difflib
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ByteSize,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from gs_warehouse.config.vars_file import as_mapping
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.errors import UserError
from gs_warehouse.landing.options import ReadOptions

Model = TypeVar("Model", bound=BaseModel)


def _month(value: object) -> datetime.date:
    match = re.fullmatch(r"(\d{4})-(\d\d)(-01)?", str(value))
    if not match:
        raise ValueError("write a month as YYYY-MM, such as 2017-01")
    return datetime.date(int(match[1]), int(match[2]), 1)


def _day(value: object, is_last: bool = False) -> datetime.date:
    """A day, or the first or last day of a month."""
    match = re.fullmatch(r"(\d{4})-(\d\d)(?:-(\d\d))?", str(value))
    if not match:
        raise ValueError("write a day as YYYY-MM-DD, or a month as YYYY-MM")
    year, month = int(match[1]), int(match[2])
    default = calendar.monthrange(year, month)[1] if is_last else 1
    return datetime.date(year, month, int(match[3] or default))


Month = Annotated[datetime.date, BeforeValidator(_month)]
FirstDay = Annotated[datetime.date, BeforeValidator(_day)]
LastDay = Annotated[datetime.date, BeforeValidator(lambda value: _day(value, True))]
Name = Annotated[str, Field(coerce_numbers_to_str=True)]


class Hole(BaseModel):
    """Days, both included, that lack all data or one community's."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    start: FirstDay
    end: LastDay
    community: Name | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.start > self.end:
            raise ValueError("its start is after its end")
        return self


class PlatformSettings(ReadOptions, TrainOptions):
    """Vars that hold for every platform, or for one under `platforms`."""

    model: str | None = Field(
        None, description="A dbt model to read in place of data/<platform>/."
    )
    start_month: Month | None = Field(None, description="First month counted.")
    end_month: Month | None = Field(None, description="Last month counted.")
    include_submissions: bool = Field(
        False, description="Count Reddit submissions as actions."
    )
    bots: tuple[Name, ...] = Field(
        (), description="User names to leave out, besides the built-in list."
    )
    vocabulary_size: int | None = Field(
        None,
        ge=20,
        description="Communities embedded: 10,000 on Reddit, 40,000 elsewhere.",
    )
    min_community_users: int = Field(
        5, ge=1, description="Users, active elsewhere too, that a community needs."
    )
    min_communities: int = Field(
        3, ge=2, description="Vocabulary communities that a scored user needs."
    )
    min_actions: int = Field(
        10, ge=2, description="Actions in the vocabulary that a scored user needs."
    )
    min_scored_users: int = Field(
        20, ge=2, description="Scored users that a community needs for a quartile."
    )
    vectors: str | None = Field(
        None, description="A file of vectors to use in place of training."
    )
    vectors_end_month: Month | None = Field(
        None, description="Last month of the data that `vectors` were trained on."
    )
    pin_percentiles: bool = Field(
        False, description="Rank users among the scores exported with `vectors`."
    )
    replicates: int = Field(
        0, ge=0, le=50, description="Extra trainings, each with another seed."
    )
    analyses: bool = Field(
        True, description="False builds the scores alone, which is faster."
    )
    holes: tuple[Hole, ...] = Field(
        (), description="Where data is known to be missing."
    )
    cutoff: FirstDay | None = Field(
        None, description="First day of the follow-up in predictive analyses."
    )
    period: Literal["month", "week"] | None = Field(
        None, description="What outcomes are counted in; weeks if months are too few."
    )
    community_retention_periods: int | None = Field(
        None, ge=2, le=36, description="Periods running that count as staying."
    )
    platform_retention_periods: int | None = Field(
        None, ge=1, le=36, description="Periods before the cutoff, and at the end."
    )
    prediction_users: int = Field(
        10_000, ge=1, le=100_000, description="Users sampled for prediction."
    )
    event_windows: int = Field(
        3, ge=1, le=12, description="Windows compared on each side of an event."
    )
    event_window_days: int | None = Field(
        None, ge=1, le=366, description="Days in each; by default up to 28."
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.start_month and self.end_month and self.start_month > self.end_month:
            raise ValueError("start_month is after end_month")
        if self.vectors and self.replicates:
            raise ValueError("replicates need training; remove them or `vectors`")
        return self


class MachineSettings(BaseModel):
    """Vars that hold for the whole build."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    threads: int | None = Field(
        None, ge=1, description="Cores to use; by default all that are available."
    )
    memory_limit: ByteSize | None = Field(
        None,
        ge=10**9,
        description="Memory for Python and DuckDB together, such as 8GB; "
        "by default 80% of what is available.",
    )
    batch_rows: int | None = Field(
        None, ge=1000, description="Rows in a SQL batch; by default set from memory."
    )
    events_model: str | None = Field(
        None, description="A dbt model of events, read besides extras/events.csv."
    )
    spark_master: str | None = Field(
        None, description="Spark's master URL; by default a local session."
    )
    spark_storage: str | None = Field(
        None, description="Where Spark keeps tables; by default the workspace's spark/."
    )
    spark_conf: dict[str, str | int | float | bool] = Field(
        {}, description="Any other Spark properties."
    )
    spark_omit_tables: tuple[
        Literal[
            "actions", "activity", "retention", "monthly_user_scores", "user_outcomes"
        ],
        ...,
    ] = Field((), description="Large tables not to copy into warehouse.duckdb.")


NAMES = frozenset(
    [*PlatformSettings.model_fields, *MachineSettings.model_fields, "platforms"]
)


class Settings:
    """Checked vars. Later layers win, and a platform's var beats a general one."""

    def __init__(
        self, layers: Iterable[Mapping[str, Any]], platforms: list[str]
    ) -> None:
        general: dict[str, Any] = {}
        special: dict[str, dict[str, Any]] = {name: {} for name in platforms}
        for layer in layers:
            general |= layer
            for name, own in as_mapping(general.pop("platforms", {})).items():
                special[name] = special.get(name, {}) | as_mapping(own)
        for name, own in special.items():
            if name not in platforms and not own.get("model"):
                raise UserError(
                    f"The var `platforms` names '{name}', which has no folder "
                    f"data/{name} and no `model`.{suggestion(name, platforms)}"
                )
        if "model" in general:
            raise UserError(
                "The var `model` belongs to one platform. Write it as "
                f"platforms: {{NAME: {{model: {general['model']}}}}}."
            )
        machine = {
            key: general.pop(key)
            for key in MachineSettings.model_fields
            if key in general
        }
        self.machine = checked(MachineSettings, machine)
        checked(PlatformSettings, general)
        self.platforms = {
            name: checked(PlatformSettings, general | own)
            for name, own in special.items()
        }


def part[Model: BaseModel](settings: BaseModel, model: type[Model]) -> Model:
    """The fields of `settings` that belong to one of its base classes."""
    return model(**{name: getattr(settings, name) for name in model.model_fields})


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them."""
    names = sorted(known)
    if near := difflib.get_close_matches(name.lower(), names, n=1):
        return f" Did you mean `{near[0]}`?"
    return f" Known: {', '.join(names)}." if names else ""


def checked[Model: BaseModel](model: type[Model], values: Mapping[str, Any]) -> Model:
    """Validate vars, naming every wrong one."""
    try:
        return model(**values)
    except ValidationError as error:
        raise UserError("\n".join(map(_explain, error.errors()))) from None


def _explain(problem: Mapping[str, Any]) -> str:
    name = ".".join(map(str, problem["loc"]))
    if problem["type"] == "extra_forbidden":
        if name in MachineSettings.model_fields:
            return f"The var `{name}` holds for the whole build; set it at the top."
        return f"Unknown var `{name}`.{suggestion(name, NAMES)}"
    cause = problem["msg"].removeprefix("Value error, ")
    if not name:
        return f"The vars conflict: {cause}."
    return f"The var `{name}` cannot be {problem['input']!r}: {cause}."
