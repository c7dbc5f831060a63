"""Wall time, peak memory and spill of a command, and of each stage of a build."""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import psutil

COMMAND = Path(sys.executable).with_name("gs-warehouse")
# A model's stage is that of the first folder here that its path contains.
STAGES = {
    "map": "map and neighbours",
    "embedding": "vocabulary and training",
    "scores": "scores",
    "exceptional_comments": "replies",
    "parent_universe": "replies",
    "analyses": "analyses",
    "quality": "coverage and status",
    "models": "activity and pairs",
}


@dataclass
class Run:
    """`samples` holds the time, the process tree's resident bytes and the spill."""

    seconds: float
    samples: list[tuple[float, int, int]]
    output: str

    def show(self, label: str, note: str = "") -> "Run":
        show(label, self.seconds, self.samples, note)
        return self


def show(
    label: str, seconds: float, samples: list[tuple[float, int, int]], note: str = ""
) -> None:
    memory, spill = (max((s[i] for s in samples), default=0) / 1e9 for i in (1, 2))
    figures = f"{seconds:8.1f} s {memory:5.1f} GB peak {spill:5.1f} GB spill"
    print(f"  {label:<34}{figures}  {note}", flush=True)


def measure(*command: object, spill: Path | None = None) -> Run:
    samples = []
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = psutil.Popen(list(map(str, command)), stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error, OSError):
                family = [process, *process.children(recursive=True)]
                resident = sum(member.memory_info().rss for member in family)
                samples.append((time.time(), resident, size(spill) if spill else 0))
            with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                process.wait(0.1)
        seconds = time.perf_counter() - start
        log.seek(0)
        output = log.read()
    if process.returncode:
        sys.exit(output)
    return Run(seconds, samples, output)


def build(workspace: Path, *flags: str) -> Run:
    spill = workspace / "warehouse.duckdb.tmp"
    return measure(COMMAND, "build", workspace, *flags, spill=spill)


def show_stages(workspace: Path, run: Run) -> dict[str, float]:
    """Print the last build's stages, and return their seconds."""
    nodes = json.loads((workspace / "target/manifest.json").read_bytes())["nodes"]
    results = json.loads((workspace / "target/run_results.json").read_bytes())
    seconds: dict[str, float] = defaultdict(float)
    samples: dict[str, list[tuple[float, int, int]]] = defaultdict(list)
    for result in results["results"]:
        name, stage = result["unique_id"], "dbt tests"
        if name.startswith("model."):
            folders = Path(nodes[name]["original_file_path"]).parts
            stage = next(s for folder, s in STAGES.items() if folder in folders)
        elif "on-run-start" in name:
            stage = "landing"
        elif "test." not in name:
            continue
        start, end = (
            datetime.fromisoformat(result["timing"][place][key]).timestamp()
            for place, key in [(0, "started_at"), (-1, "completed_at")]
        )
        seconds[stage] += result["execution_time"]
        samples[stage] += [s for s in run.samples if start <= s[0] <= end]
    seconds["dbt's start and end"] = run.seconds - sum(seconds.values())
    for stage, total in seconds.items():
        show(f"  {stage}", total, samples[stage])
    return seconds


def model_seconds(workspace: Path) -> dict[str, float]:
    """How long each model of the last build took."""
    results = json.loads((workspace / "target/run_results.json").read_bytes())
    return {
        result["unique_id"].split(".")[2]: result["execution_time"]
        for result in results["results"]
        if result["unique_id"].startswith("model.")
    }


def size(path: Path) -> int:
    files = path.rglob("*") if path.is_dir() else [path]
    return sum(file.stat().st_size for file in files if file.is_file())
