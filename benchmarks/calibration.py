"""How often `findings` detects planted effects, and how often it invents them.

Builds one workspace with a planted and a null synthetic platform for each seed.
In the null mode activity still drives the outcomes, but specialism does not.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb

from gs_warehouse.synthetic.generate import generate

COUNTS = """
    select
        claim,
        count_if(planted and verdict = 'supports') as found,
        -- In the null mode centre of mass is truly the worse predictor.
        count_if(
            not planted and verdict != 'cannot tell'
            and (claim != 'matches_collaborative_filtering' or verdict = 'supports')
        ) as false_claims,
        count_if(not planted and (raw_low > 0 or raw_high < 0)) as raw_false_claims,
        count_if(not is_tested) as untested,
        avg(adjusted_effect) filter (planted) as planted_effect,
        avg(adjusted_effect) filter (not planted) as null_effect,
        avg(raw_effect) filter (not planted) as raw_null_effect
    from (select *, platform like 'planted%' as planted from findings)
    group by claim
    order by claim
"""
COMMUNITIES = 200  # few enough that most are ranked in each month
LEAST_FOUND = 16 / 20
MOST_FALSE = 3 / 20


def build(workspace: Path, seeds: range, actions: int) -> None:
    for seed in seeds:
        generate(workspace, actions, seed, f"planted_{seed}", communities=COMMUNITIES)
        generate(
            workspace,
            actions,
            seed,
            f"null_{seed}",
            effects=False,
            communities=COMMUNITIES,
        )
    command = [Path(sys.executable).with_name("gs-warehouse"), "build", workspace]
    flags = ["--select", "+findings", "--vars", "{min_scored_users: 5}"]
    subprocess.run([*map(str, command), *flags], check=True)


def report(workspace: Path, seeds: int) -> bool:
    """Print the counts, and return whether every claim meets its target."""
    with duckdb.connect(workspace / "warehouse.duckdb", read_only=True) as connection:
        rows = connection.sql(COUNTS).fetchall()
    print(f"\nOf {seeds} seeds; effects are means, in percentage points.")
    print(
        "| Claim | Planted: found | Null: claimed | Null: claimed raw | Not testable "
        "| Planted effect | Null effect | Null effect, raw |\n" + "|---" * 8 + "|"
    )
    for row in rows:
        effects = ["" if value is None else f"{100 * value:+.2f}" for value in row[5:]]
        print("|", " | ".join([*map(str, row[:5]), *effects]), "|")
    return all(
        found / seeds >= LEAST_FOUND and false / seeds <= MOST_FALSE
        for _, found, false, *_ in rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--actions", type=int, default=800_000)
    parser.add_argument("--workspace", type=Path, help="keep the workspace here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        workspace = options.workspace or Path(scratch)
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        build(workspace, seeds, options.actions)
        if not report(workspace, options.seeds):
            sys.exit("A claim missed its target.")


if __name__ == "__main__":
    main()
