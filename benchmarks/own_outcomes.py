"""How often made-up outcomes get a verdict on a real log, and planted ones are found.

    python benchmarks/own_outcomes.py WORKSPACE

WORKSPACE is a built workspace of one platform with a cutoff. A copy of it is built.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit
from scipy.stats import zscore

import gs_warehouse

EFFECT = 0.1  # added for the quarter of users with the highest scores
COUNTS = f"""
    select
        claim like 'own:planted%' as planted,
        count(*) as outcomes,
        count_if(raw_low > 0 or raw_high < 0) as raw_verdicts,
        count_if(verdict != 'cannot tell') as verdicts,
        count_if(planted::int * {EFFECT} between adjusted_low and adjusted_high)
            as covered
    from findings where claim like 'own:%' and segment = 'all' group by all order by all
"""


def made_up(users: pd.DataFrame, count: int, seed: int) -> pd.DataFrame:
    """Rates and amounts that follow activity and recency, each in its own measure."""
    rng = np.random.default_rng(seed)
    causes = zscore(np.log(users[["prior_actions", "prior_periods_since_active"]]))
    columns = {"user": users.user_name}
    for kind, effect in [("null", 0), ("planted", EFFECT)]:
        for number in range(count):
            drive = causes @ rng.normal(0, 0.7, 2)
            lift = effect * (users.prior_gs_quartile == 4)
            columns[f"{kind}_{number}"] = (
                (rng.random(len(users)) < 0.9 * expit(drive) + lift).astype(int)
                if number % 2
                else (drive + rng.normal(size=len(users)) + lift).round(4)
            )
    return pd.DataFrame(columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--outcomes", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(options.workspace, Path(folder, "copy"))
        users = (
            gs_warehouse.connect(copy).sql("from user_outcomes order by user_name").df()
        )
        (copy / "extras").mkdir(exist_ok=True)
        outcomes = made_up(users, options.outcomes, options.seed)
        outcomes.to_csv(copy / "extras/outcomes.csv", index=False)
        gs_warehouse.build(copy)
        print(gs_warehouse.connect(copy).sql(COUNTS))


if __name__ == "__main__":
    main()
