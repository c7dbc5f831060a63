"""gs-warehouse beside `zstd -dc` and two scripts, on the same synthetic dumps.

    python benchmarks/pipeline.py [PART...] [--folder DIR]

Parts: reddit, github, scores, slices, expert, start, scale, shape; by default all.
`scale` at 100M actions needs about 20 GB of disk.
"""

import argparse
import json
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from gs_warehouse.synthetic.generate import generate
from gs_warehouse.workspace import Workspace
from measure import COMMAND, Run, build, measure, model_seconds, show_stages, size

SCRIPT = Path(__file__).with_name("usual_script.py")
# Landing as a build runs it, in a new process, but without dbt's start.
LAND = """
import sys, pathlib
from gs_warehouse.config.build import Build
from gs_warehouse.steps.landing import land_dumps
from gs_warehouse.workspace import Workspace
land_dumps(Build(Workspace(pathlib.Path(sys.argv[1])), {}), None)
"""
WEEKLY = """
with sliced as (select *, date_trunc('week', time) as slice from {{ ref('actions') }})
{{ gs_warehouse.score_slices('sliced') }}
"""


def script(step: str, workspace: Path) -> Run:
    (workspace / "script").mkdir(exist_ok=True)
    return measure(sys.executable, SCRIPT, step, workspace, workspace / "script")


def decompress(workspace: Path) -> Run:
    dumps = list(workspace.glob("data/reddit/*.zst"))
    command = 'zstd -dc --long=31 "$@" > /dev/null'
    return fastest(lambda: measure("sh", "-c", command, "sh", *dumps)).show("zstd -dc")


def fastest(run: Callable[[], Run]) -> Run:
    """Of three, as the time to fill a 2 GiB window varies by seconds."""
    return min((run() for _ in range(3)), key=lambda done: done.seconds)


def land_afresh(workspace: Path) -> Run:
    shutil.rmtree(workspace / "landed", ignore_errors=True)
    return measure(sys.executable, "-c", LAND, workspace)


def land(workspace: Path, floor: Run | None) -> None:
    loop = script("land", workspace).show("json.loads loop")
    ours = fastest(lambda: land_afresh(workspace))
    note = f"{loop.seconds / ours.seconds:.1f}x the loop's speed"
    if floor:
        note += f", {ours.seconds / floor.seconds:.2f}x zstd's time"
    ours.show("landing", note)


def reddit(workspace: Path, options: argparse.Namespace) -> None:
    print(f"One Reddit dump of {options.comments:,} comments")
    generate(workspace, options.comments * 12, months=12, only_months=range(6, 7))
    land(workspace, decompress(workspace))


def github(workspace: Path, options: argparse.Namespace) -> None:
    print(f"2,000 GitHub hours, {options.events:,} actions")
    generate(workspace, options.events, platform="github", hours=2000)
    land(workspace, None)


def scores(workspace: Path, options: argparse.Namespace) -> None:
    print(f"Dumps to user and community scores, {options.actions:,} comments")
    generate(workspace, options.actions)
    decompress(workspace)
    usual = script("land", workspace).show("script: loop").seconds
    usual += script("score", workspace).show("script: pandas, gensim, numpy").seconds
    selected = ["--select", "+user_scores", "+community_scores"]
    ours = build(workspace, "--vars", "{analyses: false}", *selected)
    ours.show("gs-warehouse", f"{usual / ours.seconds:.1f}x the script's speed")
    show_stages(workspace, ours)


def slices(workspace: Path, options: argparse.Namespace) -> None:
    print(
        f"`score_slices` by week beside the monthly scores, {options.actions:,} actions"
    )
    generate(workspace, options.actions)
    compare_slices(workspace)


def compare_slices(workspace: Path) -> None:
    (workspace / "models").mkdir(exist_ok=True)
    (workspace / "models/weekly.sql").write_text(WEEKLY)
    build(workspace, "--select", "+weekly", "+monthly_user_scores")
    seconds = model_seconds(workspace)
    by_month = seconds["int_monthly_user_scores"]
    with Workspace(workspace).connect() as connection:
        for label, taken, rows in [
            ("by week: a user's week", seconds["weekly"], "weekly"),
            ("by week: an action", seconds["weekly"], "actions"),
            ("by month: a score", by_month, "monthly_user_scores"),
            ("by month: a row of activity", by_month, "gs_internal.stg_activity"),
        ]:
            ((count,),) = connection.sql(f"select count(*) from {rows}").fetchall()
            print(f"  {label:<34}{taken:8.1f} s {1e6 * taken / count:6.2f} µs each")


def expert(workspace: Path, options: argparse.Namespace) -> None:
    print(f"Against an expert's one-off script, {options.peer:,} comments")
    generate(workspace, options.peer, months=12)
    script = SCRIPT.with_name("expert_script.py")
    peer = measure(sys.executable, script, workspace, workspace).show("the script")
    selected = ["--select", "+user_scores", "+community_scores"]
    for label, flags in [
        ("to scores", ["--vars", "{analyses: false}", *selected]),
        ("the whole build", []),
    ]:
        for name in ("landed", "target/cache"):
            shutil.rmtree(workspace / name, ignore_errors=True)
        (workspace / "warehouse.duckdb").unlink(missing_ok=True)
        ours = build(workspace, *flags)
        ours.show(label, f"{ours.seconds / peer.seconds:.2f}x the script's time")
        show_stages(workspace, ours)


def start(folder: Path, options: argparse.Namespace) -> None:
    print("Against `dbt build` of a project with one model")
    profile = {"target": "t", "outputs": {"t": {"type": "duckdb", "path": ":memory:"}}}
    for name, text in {
        "one/dbt_project.yml": "{name: one, profile: one, "
        "flags: {send_anonymous_usage_stats: false}}",
        "one/profiles.yml": json.dumps({"one": profile}),
        "one/models/one.sql": "select 1 as one",
        "row/data/log/log.csv": "user,community\nada,chess\n",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    flags = [f"--{name}-dir={folder / 'one'}" for name in ("project", "profiles")]
    peer = measure(COMMAND.with_name("dbt"), "build", *flags).show("one model")
    samples = [shutil.copytree(path, folder / path.name) for path in options.sample]
    for workspace in (folder / "row", *samples):
        for label in (workspace.name, f"{workspace.name}, again"):
            ours = build(workspace)
            ours.show(label, f"{ours.seconds / peer.seconds:.1f}x its time")


def scale(folder: Path, options: argparse.Namespace) -> None:
    stages = [whole_build(folder / str(n), n) for n in options.sizes]
    print(f"Growth from {options.sizes[0]:,} to {options.sizes[-1]:,} actions")
    for stage, seconds in stages[-1].items():
        if seconds > 5:
            print(f"  {stage:<34}{seconds:8.1f} s {seconds / stages[0][stage]:6.1f}x")


def whole_build(workspace: Path, actions: int) -> dict[str, float]:
    """Every interface, on 23 months and then on 24."""
    print(f"The whole build, {actions:,} comments less the last month, within 8 GB")
    generate(workspace, actions, only_months=range(23))
    settings = "memory_limit: 8GB\ncutoff: 2017-01\n"
    (workspace / "vars.yml").write_text(settings)
    first = build(workspace).show("first build")
    stages = show_stages(workspace, first) | model_seconds(workspace)
    for name in ("data", "landed", "warehouse.duckdb"):
        print(f"  {name:<34}{size(workspace / name) / 1e9:8.1f} GB on disk")

    def compare(label: str) -> Run:
        run = build(workspace)
        return run.show(label, f"{run.seconds / first.seconds:.0%} of the first build")

    compare("unchanged build")
    commands: list[list[object]] = [
        ["report"],
        ["docs"],
        ["sql", "from user_scores order by gs_score limit 10"],
        ["export", workspace / "vectors.parquet"],
        ["tune", "--budget", "1"],
    ]
    for command in commands:
        measure(COMMAND, command[0], workspace, *command[1:]).show(str(command[0]))
    (workspace / "vars.yml").write_text(settings + "vectors: vectors.parquet\n")
    compare("pinning the vectors")
    generate(workspace, actions, only_months=range(23, 24))
    show_stages(workspace, compare("adding a month"))
    shutil.rmtree(workspace)
    return stages


def shape(workspace: Path, options: argparse.Namespace) -> None:
    print("Training and scoring at the paper's shape, within 16 GB")
    measure(sys.executable, SCRIPT.with_name("paper_shape.py"), "--write", workspace)
    settings = "{analyses: false, memory_limit: 16GB}"
    marts = [
        "+user_scores",
        "+community_scores",
        "+analogy_accuracy",
        "+embedding_health",
    ]
    ours = build(workspace, "--vars", settings, "--select", *marts).show("gs-warehouse")
    show_stages(workspace, ours)
    for query in [
        "select users, pairs, communities, training_share from embedding_health",
        "select count(*) from user_scores",
        "from analogy_accuracy",
    ]:
        print(measure(COMMAND, "sql", workspace, query).output)


def main() -> None:
    parts = {
        part.__name__: part
        for part in (reddit, github, scores, slices, expert, start, scale, shape)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--folder", type=Path, help="where to write the dumps")
    parser.add_argument("--comments", type=int, default=4_000_000)
    parser.add_argument("--events", type=int, default=4_000_000)
    parser.add_argument("--actions", type=int, default=20_000_000)
    parser.add_argument("--peer", type=int, default=12_000_000)
    parser.add_argument(
        "--sample", type=Path, nargs="*", default=[], help="workspaces for `start`"
    )
    parser.add_argument(
        "--sizes", type=int, nargs="+", default=[10_500_000, 105_000_000]
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        # The first build on a machine compiles kernels; keep that out of the timings.
        generate(Path(folder), 60_000)
        build(Path(folder), "--select", "+user_scores")
    for name in options.parts:
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
