"""How the scores of busy users move when only a few of their actions are kept.

python benchmarks/thinning.py WORKSPACE
"""

import argparse

import numpy as np
import pandas as pd

import gs_warehouse

BUSY = """
    select platform, user_name, community, pairs.actions
    from pairs
    semi join community_vectors using (platform, community)
    semi join (from user_scores where actions >= 500) using (platform, user_name)
    order by all
"""
# `score_slices` keeps the minimum of communities, which drops the narrowest draws.
SCORES = {
    "Those left with enough communities": "from score_slices('thinned')",
    "Everyone": """
        select lists.platform, user_name, slice, listed.*
        from (
            select platform, user_name, slice, list(community), list(actions)
            from thinned where actions > 0 group by all
        ) as lists (platform, user_name, slice, names, counts),
            gs_score(lists.names, lists.counts) as listed
    """,
}
SHIFTS = """
    select
        slice as actions_kept,
        count(*) as users,
        avg(few.gs_score - whole.gs_score) / any_value(deviation) as plain_shift,
        avg(few.corrected_score - whole.corrected_score) / any_value(deviation)
            as corrected_shift,
        count_if(
            abs(few.corrected_score - whole.corrected_score) <= 1.96 * few.score_error
        ) / count(*) as covered
    from ({}) as few
    join user_scores as whole using (platform, user_name)
    cross join (select stddev(gs_score) as deviation from user_scores)
    where few.gs_score is not null
    group by all order by all
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace")
    warehouse = gs_warehouse.connect(parser.parse_args().workspace)
    pairs, rng = warehouse.sql(BUSY).df(), np.random.default_rng(0)
    users = pairs.groupby(["platform", "user_name"]).actions
    thinned = pd.concat(
        pairs.assign(
            slice=kept,
            actions=users.transform(rng.multivariate_hypergeometric, kept),
            weight=lambda rows: rows.actions,
        )
        for kept in (10, 20, 50)
    )
    warehouse.register("thinned", thinned)
    for label, scores in SCORES.items():
        print(label, warehouse.sql(SHIFTS.format(scores)), sep="\n")


if __name__ == "__main__":
    main()
