"""Kills builds at random moments, and checks that the next build ends right.

    python benchmarks/kill.py [--kills 30] [--jobs 2]

Even rounds kill a first build; odd rounds kill one that adds the last two months.
Each round draws a step of the build, and kills at a random moment inside it.
"""

import argparse
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb

from gs_warehouse.synthetic.generate import generate
from measure import COMMAND, build

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from compare import assert_same

ACTIONS = 100_000


def kill_during(workspace: Path, step: str, delay: float) -> None:
    flags = ["--log-format", "json", "--log-level", "debug"]
    with subprocess.Popen(
        [COMMAND, "build", workspace, *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        assert process.stdout
        for line in process.stdout:
            if b'"NodeStart"' in line and f'"{step}"'.encode() in line:
                time.sleep(delay)
                break
        os.killpg(process.pid, signal.SIGKILL)


def scores(workspace: Path) -> list[object]:
    with duckdb.connect(workspace / "warehouse.duckdb") as connection:
        try:
            return list(connection.sql("from user_scores order by all").fetchall())
        except duckdb.CatalogException:
            return []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=30)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        whole, earlier = folder / "whole", folder / "earlier"
        generate(whole, ACTIONS)
        generate(earlier, ACTIONS, only_months=range(22))
        build(whole)
        build(earlier)
        right = scores(whole)
        results = json.loads((whole / "target/run_results.json").read_bytes())
        steps = [r for r in results["results"] if r["unique_id"].startswith("model.")]
        # Every step has its chance, and a slow one has more.
        weights = [step["execution_time"] ** 0.5 for step in steps]
        rng = random.Random(0)
        must = ["int_repeats", "stg_pairs", "int_actions", "trained_vectors"]
        chosen = [s for m in must for s in steps if s["unique_id"].endswith(f".{m}")]
        chosen += rng.choices(steps, weights, k=max(options.kills - len(must), 0))
        moments = [
            (s["unique_id"], rng.uniform(0, s["execution_time"])) for s in chosen
        ]

        def play(number: int) -> str:
            workspace = folder / str(number)
            if number % 2:
                shutil.copytree(earlier, workspace)
            generate(workspace, ACTIONS)
            kill_during(workspace, *moments[number])
            assert scores(workspace) in ([], right), "old scores were left"
            build(workspace)
            assert_same(workspace, whole)
            shutil.rmtree(workspace)
            return f"killed in {moments[number][0].split('.')[-1]}: equal afterwards"

        with ThreadPoolExecutor(options.jobs) as pool:
            for number, line in enumerate(pool.map(play, range(options.kills)), 1):
                print(number, line, flush=True)


if __name__ == "__main__":
    main()
