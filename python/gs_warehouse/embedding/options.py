"""The settings of a training run."""

from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field


class Schedule(NamedTuple):
    """The options whose defaults depend on the trainer, as they are really used."""

    epochs: int
    alpha: float
    negative: int


class TrainOptions(BaseModel):
    """How to train. None leaves the choice to the trainer."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    trainer: Literal["block", "gensim"] = Field(
        default="block",
        description="'block' is fast and repeatable. 'gensim' is the reference: "
        "slow, and repeatable only on one thread.",
    )
    dimensions: int = Field(
        default=150,
        ge=2,
        le=1024,
        description="Length of a vector; at most half the vocabulary is used.",
    )
    epochs: int | None = Field(
        default=None,
        ge=1,
        le=1000,
        description="Passes over the data. Default: 16 for block (up to 40 on small, "
        "sparse data) and 15 for gensim, doubled if the scores have not settled.",
    )
    alpha: float | None = Field(
        default=None,
        gt=0,
        le=10,
        description="Starting learning rate. Default: 0.4 for block, 0.05 for gensim.",
    )
    negative: int | None = Field(
        default=None,
        ge=1,
        le=100,
        description="Negative samples for each action. Default: 1 for block, "
        "2 for gensim.",
    )
    sample: float = Field(
        default=0.0043,
        ge=0,
        le=1,
        description="word2vec's subsampling threshold, as a share of all actions. "
        "0 turns subsampling off.",
    )
    seed: int = Field(
        default=0, ge=0, lt=2**32, description="Seed of every random choice."
    )

    def with_seed(self, steps: int) -> Self:
        """The same options, with the seed that comes so many steps later."""
        return self.model_copy(update={"seed": (self.seed + steps) % 2**32})
