"""The hyperparameter search: trials are kept in the table `tuning_trials`."""

from collections.abc import Mapping
from typing import Any

import joblib
import yaml
from duckdb import DuckDBPyConnection

from gs_warehouse.config.build import Build
from gs_warehouse.config.settings import part
from gs_warehouse.embedding.analogies import is_tuning_pair
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.search import budget_candidates, grid_candidates, run_trial
from gs_warehouse.errors import UserError
from gs_warehouse.steps.counts import content
from gs_warehouse.support.files import content_stamp
from gs_warehouse.warehouse.status import choose_platform
from gs_warehouse.warehouse.training import whole_counts
from gs_warehouse.workspace import PACKAGE

TRIALS = """
create table if not exists tuning_trials (
    platform varchar, search_id varchar, trainer varchar, dimensions integer,
    epochs integer, alpha double, negative integer, sample double, seed bigint,
    measure varchar, tuning_top_1 double, tuning_top_5 double, tuning_n bigint,
    report_top_1 double, report_top_5 double, report_n bigint, is_latest boolean
);
alter table tuning_trials add column if not exists problem varchar
"""
OPTIONS = ["trainer", "dimensions", "epochs", "alpha", "negative", "sample", "seed"]


def search(
    build: Build, platform: str | None, grid: Mapping[str, Any], budget: int | None
) -> None:
    """Run the trials that have not been run on this data, and print the winner."""
    if budget is not None and budget < 1:
        raise UserError("--budget is a number of trials, at least 1.")
    build.workspace.claim()
    with build.workspace.connect(read_only=False) as connection:
        connection.execute(
            f"set memory_limit = '{build.resources.idle_sql_bytes} bytes'"
        )
        platform = choose_platform(connection, platform)
        base = part(build.platforms[platform], TrainOptions)
        candidates = (
            budget_candidates(base, budget) if budget else grid_candidates(base, grid)
        )
        counts, _ = whole_counts(
            connection, platform, build.resources.python_bytes, base.seed
        )
        pairs = _analogy_pairs(connection, platform)
        code = content_stamp((PACKAGE / "embedding").glob("*.py"), PACKAGE)
        search_id = joblib.hash((content(counts.matrix), pairs, code))
        connection.execute(TRIALS)
        connection.execute(
            "update tuning_trials set is_latest = (search_id = ?) where platform = ?",
            [search_id, platform],
        )
        done = {_options(trial) for trial in _trials(connection, platform)}
        waiting = [options for options in candidates if options not in done]
        print(f"{len(candidates) - len(waiting)} of {len(candidates)} trials are done.")
        for number, options in enumerate(waiting, 1):
            label = f"trial {number} of {len(waiting)}"
            trial = run_trial(
                counts.matrix, options, pairs, build.resources.threads, label
            )
            row = [platform, search_id, *(getattr(options, name) for name in OPTIONS)]
            row += [trial.measure, *trial.tuning, *trial.report, True, trial.problem]
            places = ", ".join("?" * len(row))
            connection.execute(f"insert into tuning_trials values ({places})", row)
        _announce(platform, _trials(connection, platform))


def _analogy_pairs(connection: DuckDBPyConnection, platform: str) -> list[Any]:
    rows = connection.execute(
        "select family, a_position, b_position, a_key, b_key "
        "from gs_internal.int_analogy_pairs "
        "where platform = ? and a_position is not null and b_position is not null "
        "order by all",
        [platform],
    ).fetchall()
    return [(family, a, b, is_tuning_pair(*names)) for family, a, b, *names in rows]


def _trials(connection: DuckDBPyConnection, platform: str) -> list[dict[str, Any]]:
    """The trials on the current data, best first by the tuning half alone."""
    trials: list[dict[str, Any]] = (
        connection.sql(
            "from tuning_trials where platform = ? and is_latest "
            f"order by tuning_top_5 desc, tuning_top_1 desc, {', '.join(OPTIONS)}",
            params=[platform],
        )
        .to_arrow_table()
        .to_pylist()
    )
    return trials


def _options(trial: Mapping[str, Any]) -> TrainOptions:
    return TrainOptions(**{name: trial[name] for name in OPTIONS})


def _announce(platform: str, trials: list[dict[str, Any]]) -> None:
    usable = [trial for trial in trials if trial["problem"] is None]
    if not usable:
        raise UserError(
            f"None of the {len(trials)} trials gave a usable embedding. "
            f"The most accurate one failed like this: {trials[0]['problem']}"
        )
    if len(usable) < len(trials):
        print(
            f"\n{len(trials) - len(usable)} of {len(trials)} trials gave no usable "
            "embedding; tuning_trials.problem says why."
        )
    best = usable[0]
    settings = _options(best).model_dump(exclude_none=True)
    measure = best["measure"].replace("heldout_pairs", "held-out pairs")
    print(
        f"\nThe best of {len(usable)} trials, on {best['report_n']:,} {measure} that "
        f"it was not tuned on: top-1 {best['report_top_1']:.1%}, "
        f"top-5 {best['report_top_5']:.1%}.\n"
        "To adopt it, put this in the workspace's vars.yml and build:\n\n"
        + yaml.safe_dump({"platforms": {platform: settings}}, allow_unicode=True)
    )
