"""What reaches Spark's driver during a build, from Spark's own event log.

    python benchmarks/spark_driver.py [--actions 20000000]

Rows reach the driver as a query's result, or to be broadcast. Both are counted from
the metrics of each query's final plan. Bytes are the tasks' "Result Size", which also
covers the jobs that are not queries, such as landing.
"""

import argparse
import json
import tempfile
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from gs_warehouse.synthetic.generate import generate
from measure import build

ROW_METRICS = ("number of output rows", "records read")


def rows_out(node: Any, metrics: Counter[int]) -> int:
    """MapInArrow packs many rows into one, so its input is counted instead."""
    if node["nodeName"].startswith("Execute "):
        return 0
    for metric in node["metrics"]:
        if metric["name"] in ROW_METRICS and node["nodeName"] != "MapInArrow":
            return metrics[metric["accumulatorId"]]
    return sum(rows_out(child, metrics) for child in node["children"])


def broadcasts(node: Any) -> Iterator[Any]:
    if node["nodeName"] == "BroadcastExchange":
        yield node
    for child in node["children"]:
        yield from broadcasts(child)


def step_starts(workspace: Path) -> list[tuple[float, str]]:
    results = json.loads((workspace / "target/run_results.json").read_bytes())
    return sorted(
        (
            datetime.fromisoformat(r["timing"][0]["started_at"]).timestamp() * 1000,
            r["unique_id"].split(".")[2],
        )
        for r in results["results"]
        if r["timing"]
    )


def report(workspace: Path, events: Path, actions: int) -> None:
    starts = step_starts(workspace)

    def step_at(time: int) -> str:
        return max((s for s in starts if s[0] <= time), default=starts[0])[1]

    returned: Counter[str] = Counter()
    metrics: Counter[int] = Counter()
    plans, steps = {}, {}
    for event in map(json.loads, next(events.iterdir()).open()):
        if "sparkPlanInfo" in event:
            plans[event["executionId"]] = event["sparkPlanInfo"]
            if "time" in event:
                steps[event["executionId"]] = step_at(event["time"])
        metrics.update(dict(event.get("accumUpdates", [])))
        if "Task Metrics" in event:
            task = event["Task Info"]
            size = event["Task Metrics"]["Result Size"]
            returned[step_at(task["Launch Time"])] += size
            for metric in task["Accumulables"]:
                if metric.get("Metadata") == "sql":
                    metrics[metric["ID"]] += int(metric["Update"])

    transfers = [
        (
            rows_out(node, metrics),
            steps[query],
            "result" if node is plan else "broadcast",
        )
        for query, plan in plans.items()
        for node in (plan, *broadcasts(plan))
    ]
    print(f"Most rows sent to the driver at once, in {len(plans):,} queries")
    for rows, step, kind in sorted(transfers, reverse=True)[:12]:
        print(f"  {step:<34}{kind:<10}{rows:12,}{rows / actions:8.1%} of the actions")
    print(f"Most bytes sent to the driver, of {returned.total() / 1e6:,.0f} MB")
    for step, size in returned.most_common(12):
        print(f"  {step:<34}{size / 1e6:8.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=20_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        workspace, events = Path(folder, "study"), Path(folder, "events")
        events.mkdir()
        generate(workspace, options.actions)
        settings = {
            "spark_master": "local-cluster[2,1,6144]",
            "spark_conf": {
                "spark.executor.memory": "6g",
                "spark.eventLog.enabled": True,
                "spark.eventLog.dir": events.as_uri(),
                "spark.eventLog.compress": False,
                "spark.eventLog.rolling.enabled": False,
            },
        }
        build(workspace, "--target", "spark", "--vars", json.dumps(settings)).show(
            "Spark"
        )
        report(workspace, events, options.actions)


if __name__ == "__main__":
    main()
