"""The search over training options: which to try, and how each is scored."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from pydantic import ValidationError
from scipy.sparse import csr_array

from gs_warehouse.embedding import block, reference
from gs_warehouse.embedding.analogies import Score, answer_ranks, questions_from, score
from gs_warehouse.embedding.arrays import rank_of, without, workers
from gs_warehouse.embedding.fit import fit
from gs_warehouse.embedding.heldout import HeldOut, hold_out, known_pairs
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.errors import UserError

DIMENSIONS = (50, 100, 150, 200)
ALPHA_FACTORS = (0.75, 1, 1.5, 2)
FEWEST_QUESTIONS = 100
FEWEST_HELD_OUT = 40
HELD_OUT_PAIRS = 10_000


class Trial(NamedTuple):
    """Of those with no `problem`, choose by `tuning`, and publish its `report`."""

    measure: Literal["analogies", "heldout_pairs"]
    tuning: Score
    report: Score
    problem: str | None


def grid_candidates(
    base: TrainOptions, grid: Mapping[str, Sequence[Any]] | None = None
) -> list[TrainOptions]:
    """`base` with every combination in the grid; by default, alpha and dimensions."""
    grid = grid or {
        "alpha": [round(_alpha(base) * factor, 10) for factor in ALPHA_FACTORS],
        "dimensions": DIMENSIONS,
    }
    for name, values in grid.items():
        if not isinstance(values, list | tuple) or not values:
            raise UserError(
                f"The grid's {name} must be a list of values, as in [1, 2]."
            )
    combinations = itertools.product(*grid.values())
    changed = (_changed(base, dict(zip(grid, c, strict=True))) for c in combinations)
    return list(dict.fromkeys(changed))


def budget_candidates(base: TrainOptions, trials: int) -> list[TrainOptions]:
    """`base`, then draws from its seed. A larger budget only adds to the list."""
    rng = np.random.default_rng(base.seed)
    candidates = {_changed(base, {}): None}
    while len(candidates) < trials:
        draw = {
            "alpha": float(f"{min(10, _alpha(base) * 2 ** rng.uniform(-1, 1)):.3g}"),
            "dimensions": int(rng.choice([32, *DIMENSIONS, 300])),
            "epochs": int(rng.choice([12, 16, 24, 40, 60])),
            "negative": int(rng.choice([1, 2, 5, 10])),
            "sample": float(rng.choice([0, 0.0001, 0.001, 0.0043])),
        }
        candidates[_changed(base, draw)] = None
    return list(candidates)[:trials]


def run_trial(
    counts: csr_array,
    options: TrainOptions,
    pairs: Iterable[tuple[str, int, int, bool]],
    threads: int,
    label: str = "",
) -> Trial:
    """Train once and score. `pairs` holds (family, row a, row b, is_tuning).

    With too few analogies in either half, the score is the rank of a held-out
    community by cosine to its user's centre of mass. Every trial gets the same tests.
    """
    pairs = list(pairs)
    halves = [
        questions_from([pair[:3] for pair in pairs if pair[3] == is_tuning])
        for is_tuning in (True, False)
    ]
    if min(map(len, halves)) >= FEWEST_QUESTIONS:
        fitted = fit(counts, options, threads, label)
        tuning, report = (
            answer_ranks(fitted.vectors, half, threads) for half in halves
        )
        return Trial("analogies", score(tuning), score(report), fitted.health.problem)
    held = hold_out(counts, HELD_OUT_PAIRS, np.random.default_rng(0))
    if len(held.users) < FEWEST_HELD_OUT:
        raise UserError(
            f"Only {len(held.users)} pairs can be held out, too few to compare "
            "trials on. Add data in which more users have several communities."
        )
    fitted = fit(without(counts, held.positions), options, threads, label)
    ranks = _heldout_ranks(counts, held, fitted.vectors, threads)
    tuning, report = np.array_split(ranks, 2)
    return Trial("heldout_pairs", score(tuning), score(report), fitted.health.problem)


def _heldout_ranks(
    counts: csr_array, held: HeldOut, vectors: np.ndarray, threads: int
) -> np.ndarray:
    known = known_pairs(counts, held)

    def ranks(at: slice) -> np.ndarray:
        scores = known[at] @ vectors @ vectors.T
        scores[known[at].nonzero()] = -np.inf
        return rank_of(scores, held.communities[at])

    with workers(threads) as team:
        return np.concatenate(team.chunks(ranks, len(held.users), 256))


def _alpha(options: TrainOptions) -> float:
    default = block.ALPHA if options.trainer == "block" else reference.DEFAULTS.alpha
    return options.alpha or default


def _changed(base: TrainOptions, changes: dict[str, Any]) -> TrainOptions:
    """Plain, validated options, also when `base` is of a subclass with more fields."""
    names = TrainOptions.model_fields
    try:
        return TrainOptions(**base.model_dump(include=set(names)) | changes)
    except ValidationError as error:
        problem = error.errors()[0]
        raise UserError(
            f"The search cannot set {problem['loc'][0]} to {problem['input']!r}: "
            f"{problem['msg']}. It can vary {', '.join(names)}."
        ) from None
