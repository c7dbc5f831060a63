"""How often event studies give a verdict where the truth is known.

    python benchmarks/event_studies.py WORKSPACE [--studies 40] [--people 300]

WORKSPACE is a built workspace of one platform with daily times; it is only read.
Each study draws its people, changes their actions after the event in a copy, and
runs the project's compiled models on that copy. Studies run one at a time, because
the people of one could not be controls in another.
"""

import argparse
import re
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from scipy import optimize, sparse

from gs_warehouse.vectors import functions
from gs_warehouse.workspace import OFFLINE

MODELS = [
    "int_event_people",
    "int_event_windows",
    "int_event_activity",
    "int_event_candidates",
    "int_event_matches",
    "int_event_outcomes",
    "int_event_contrasts",
    "event_balance",
    "event_studies",
    "event_effects",
]
KINDS = ["placebo", "thinned", "surge", "narrowed", "staggered"]
WINDOW, PERIOD = 28, 84
NARROWING = 0.3  # in standard deviations of the users' scores
Random = np.random.Generator


class Trials:
    """A workspace's tables in memory, with its actions as a data frame."""

    def __init__(self, workspace: Path) -> None:
        folder = workspace / "target/compiled/gs_warehouse/models/analyses/events"
        self.sql = {name: (folder / f"{name}.sql").read_text() for name in MODELS}
        self.db = db = duckdb.connect(config=OFFLINE | {"threads": 1})
        functions.register(db)
        path = str(workspace / "warehouse.duckdb").replace("'", "''")
        db.execute(f"attach '{path}' as built (read_only)")
        db.execute("attach ':memory:' as warehouse; use warehouse")
        db.execute("create schema gs_internal")
        for name in set(re.findall(r'"gs_internal"\."(\w+)"', str(self.sql))):
            if name not in MODELS:
                table = f"gs_internal.{name}"
                db.execute(f"create table {table} as from built.{table}")
        db.execute(
            "insert into gs_internal.int_ready "
            "select platform, 'event_studies', 'whole' from built.platforms "
            "except from gs_internal.int_ready"
        )
        self.rows = db.sql(
            """select (epoch // 86400)::int as day, user_id, actions.actions, weight,
                alias.rowid as alias, coalesce(vector_id, -1) as vector_id
            from gs_internal.int_actions as actions
            join gs_internal.int_community_aliases as alias using (platform, community)
            left join gs_internal.int_whole_vectors using (community_id)
            where user_id is not null and epoch is not null
                and alias.repo_id is not distinct from actions.repo_id
            order by all"""
        ).df()
        vectors = db.sql("from built.gs_internal.int_vectors order by vector_id")
        self.vectors = functions.to_matrix(vectors.to_arrow_table()["vector"])
        ((self.deviation,),) = db.sql(
            "select stddev(gs_score) from built.gs_internal.int_whole_scores"
        ).fetchall()

    def between(self, first: int, last: int) -> pd.DataFrame:
        start, stop = self.rows.day.searchsorted([first, last + 1])
        return self.rows[start:stop]

    def regulars(self, day: int) -> pd.Index:
        """Users who have a score in the windows before a day."""
        rows = self.between(day - PERIOD, day - 1).query("vector_id >= 0")
        users = rows.groupby("user_id").agg(
            {"actions": "sum", "vector_id": "nunique", "day": "nunique"}
        )
        return users.query("actions >= 10 and vector_id >= 3 and day >= 2").index

    def surging(self, day: int) -> pd.Index:
        """Regulars whose last window had twice the actions of their five before."""
        last, usual = (
            self.between(day - start, day - stop).groupby("user_id").actions.sum()
            for start, stop in [(WINDOW, 1), (2 * PERIOD, WINDOW + 1)]
        )
        is_high = last >= 2 * usual.reindex(last.index) / 5
        return last.index[is_high].intersection(self.regulars(day))

    def draw(self, kind: str, people: int, rng: Random) -> pd.Series:
        """Each person's event day. At most half of the eligible users are taken."""
        first = max(self.rows.day.min() + 2 * PERIOD, self.rows.day.quantile(0.25))
        day = int(rng.integers(first, self.rows.day.max() - PERIOD))
        if kind == "staggered":
            users = self.regulars(day - WINDOW)
            events = pd.Series(day - 7 * rng.integers(0, 5, len(users)), users)
        else:
            users = self.surging(day) if kind == "surge" else self.regulars(day)
            events = pd.Series(day, users)
        return events.sample(min(people, len(events) // 2), random_state=rng)

    def thinned(self, after: pd.DataFrame, rng: Random) -> pd.DataFrame:
        """Each day of each person is kept with a chance of a quarter."""
        days = after.groupby(["user_id", "day"]).ngroup().to_numpy()
        return after[rng.random(days.max() + 1)[days] < 0.25]

    def narrowed(self, after: pd.DataFrame, rng: Random) -> pd.DataFrame:
        """Just enough records move to their user's usual community."""
        inside = after.query("vector_id >= 0")
        homes = inside.value_counts(["user_id", "alias", "vector_id"]).reset_index()
        homes = homes.drop_duplicates("user_id").set_index("user_id")
        draws = np.where(after.vector_id >= 0, rng.random(len(after)), 1)
        sizes = inside.groupby("user_id").actions.sum()
        scored = sizes.index[sizes >= 10]

        def moved(share: float) -> pd.DataFrame:
            rows = after.copy()
            for column in ("alias", "vector_id"):
                users = rows.user_id[draws < share]
                rows.loc[draws < share, column] = users.map(homes[column])
            return rows

        goal = self.mean_score(after, scored) + NARROWING * self.deviation
        return moved(
            optimize.brentq(
                lambda share: self.mean_score(moved(share), scored) - goal,
                0,
                1,
                xtol=1e-3,
            )
        )

    def mean_score(self, rows: pd.DataFrame, users: pd.Index) -> float:
        """The mean `corrected_score` of these users, as `user_scores` defines it."""
        rows = rows[rows.user_id.isin(users) & (rows.vector_id >= 0)]
        counts = sparse.csr_array(
            (rows.actions, (users.get_indexer(rows.user_id), rows.vector_id)),
            (len(users), len(self.vectors)),
        )
        n, squares = counts.sum(axis=1), ((counts @ self.vectors) ** 2).sum(axis=1)
        return float(np.sqrt(((squares - n) / (n * (n - 1))).clip(0)).mean())

    def run(self, events: pd.Series, rows: pd.DataFrame) -> pd.DataFrame:
        """`event_effects` for these events and actions."""
        self.db.register("events", events.rename("day").reset_index())
        self.db.register("changed", rows)
        self.db.execute(
            """create or replace table gs_internal.stg_events as
            select platform, 'trial' as study, user_name, day * 86400 as epoch
            from events join gs_internal.int_users using (user_id);
            create or replace table gs_internal.int_actions as
            select platform, community, repo_id, user_id, day::bigint * 86400 as epoch,
                changed.actions, changed.weight
            from changed join gs_internal.int_community_aliases as aliases
                on changed.alias = aliases.rowid"""
        )
        for name, sql in self.sql.items():
            schema = "gs_internal" if name.startswith("int_") else "main"
            self.db.execute(f"create or replace table {schema}.{name} as {sql}")
        return self.db.sql("from event_effects").df()

    def study(self, kind: str, people: int, seed: int) -> pd.DataFrame:
        rng = np.random.default_rng([seed, KINDS.index(kind)])
        events = self.draw(kind, people, rng)
        rows = self.between(events.min() - 2 * PERIOD, events.max() + PERIOD)
        since = rows.day - rows.user_id.map(events)
        is_after = since.between(1, PERIOD)
        if kind in ("thinned", "narrowed"):
            after = getattr(self, kind)(rows[is_after], rng)
            rows = pd.concat([rows[~is_after], after])
        return self.run(events, rows).assign(kind=kind, people=len(events))


def summary(effects: pd.DataFrame, deviation: float) -> pd.DataFrame:
    """Counts of studies, and mean effects; the score's is in standard deviations."""
    unit = np.where(effects.outcome == "corrected_score", deviation, 1)
    effects = effects.assign(
        rose=effects.verdict == "rose",
        fell=effects.verdict == "fell",
        excludes_zero=(effects.low > 0) | (effects.high < 0),
        trends_differ=effects.reason.fillna("").str.contains("trends already"),
        too_few=effects.reason.fillna("").str.match("Fewer|Too few different"),
        effect=effects.effect / unit,
        margin=(effects.high - effects.low) / 2 / unit,
    )
    groups = effects.groupby(["kind", "outcome"], sort=False)
    counts = ["rose", "fell", "excludes_zero", "trends_differ", "too_few"]
    means = groups[["people", "treated", "effect", "margin"]].mean()
    return groups[counts].sum().join(means).round(3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--studies", type=int, default=40)
    parser.add_argument("--people", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="that of the first study")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    options = parser.parse_args()
    trials = Trials(options.workspace)
    for kind in options.kinds:
        effects = pd.concat(
            trials.study(kind, options.people, options.seed + number)
            for number in range(options.studies)
        ).sort_values("outcome")
        print(summary(effects, trials.deviation).to_string(), flush=True)


if __name__ == "__main__":
    main()
