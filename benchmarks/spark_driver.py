"""What reaches Spark's driver during a build, from Spark's own event log.

    python benchmarks/spark_driver.py [--actions 20000000]

Every byte that an executor returns is in a task's "Result Size", whether it is
collected or gathered for a broadcast.
"""

import argparse
import json
import tempfile
from collections import Counter
from datetime import datetime
from pathlib import Path

from gs_warehouse.synthetic.generate import generate
from measure import build


def report(workspace: Path, events: Path, actions: int) -> None:
    results = json.loads((workspace / "target/run_results.json").read_bytes())
    starts = sorted(
        (
            datetime.fromisoformat(r["timing"][0]["started_at"]).timestamp(),
            r["unique_id"],
        )
        for r in results["results"]
        if r["timing"]
    )
    returned: Counter[str] = Counter()
    read: Counter[str] = Counter()
    for line in next(events.iterdir()).open():
        if '"SparkListenerTaskEnd"' in line[:40]:
            event = json.loads(line)
            launched = event["Task Info"]["Launch Time"] / 1000
            step = max((s for s in starts if s[0] <= launched), default=starts[0])[1]
            if metrics := event.get("Task Metrics"):
                returned[step] += metrics["Result Size"]
                read[step] += metrics["Input Metrics"]["Records Read"]
    print(f"{'step':<34}{'MB to driver':>14}{'bytes/action':>14}{'rows read':>14}")
    for step, size in returned.most_common(12):
        name = step.split(".")[2]
        print(f"{name:<34}{size / 1e6:14.1f}{size / actions:14.2f}{read[step]:14,}")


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
