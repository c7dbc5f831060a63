"""Writes a seeded synthetic platform into a workspace."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from gs_warehouse.errors import UserError
from gs_warehouse.support import interrupt
from gs_warehouse.support.files import replacing
from gs_warehouse.support.progress import progress_bar
from gs_warehouse.synthetic import github, log, manifest, reddit
from gs_warehouse.synthetic.ban import plant_ban
from gs_warehouse.synthetic.users import STANDING
from gs_warehouse.synthetic.world import World, build_world

LONG_WINDOW_ACTIONS = 200_000  # in a month: about the 128 MB that readers allow
MOST_HOURS_A_MONTH = 28 * 24


def generate(
    workspace: Path,
    actions: int,
    seed: int = 0,
    platform: str = "reddit",
    months: int = 24,
    effects: bool = True,
    only_months: range | None = None,
    threads: int = 2,
    *,
    hours: int | None = None,
    long_window: bool | None = None,
    log_format: str = "parquet",
    ban: bool = False,
    communities: int | None = None,
) -> list[Path]:
    """Write dumps that hold exactly `actions` actions, and return their paths.

    Records that a build leaves out come on top. `only_months` counts from 0 and
    writes that part of the same world. Files that are already there are kept.
    `hours` is GitHub's number of files, `long_window` makes Reddit's declare a
    2 GiB window (by default the large ones do), and `log_format` is for any other
    platform. `ban` plants an event study. `communities` is
    by default set from `actions`.
    """
    wanted = range(months) if only_months is None else only_months
    parameters = {
        "actions": actions,
        "seed": seed,
        "months": months,
        "effects": effects,
        "hours": hours,
        "long_window": long_window,
        "log_format": log_format,
        "ban": ban,
        "communities": communities,
    }
    _check(platform, wanted, threads, parameters)
    manifest.refuse_other_data(workspace, platform, parameters)
    start = "2014-01" if platform == "github" else "2016-01"
    world = build_world(actions, seed, months, effects, start, communities)
    if platform == "music":  # the demo has it beside reddit
        world = log.with_own_names(world)
    folder = workspace / "data" / platform
    world, events = plant_ban(world) if ban else (world, [])

    def file_names(month: int) -> list[str]:
        if platform == "github":
            return list(github.month_hours(world, month, hours))
        if platform == "reddit":
            return [f"RC_{world.month(month)}.zst"]
        return [f"{world.month(month)}.{log_format}"]

    def write(month: int) -> int:
        interrupt.check()
        missing = [name for name in file_names(month) if not (folder / name).exists()]
        if missing and platform == "github":
            starts = github.month_hours(world, month, hours)
            for name, content in github.month_events(world, month, starts):
                if name in missing:
                    with replacing(folder / name) as draft:
                        draft.write_bytes(content)
        elif missing:
            with replacing(folder / missing[0]) as draft:
                if platform == "reddit":
                    is_large = world.actions[month] >= LONG_WINDOW_ACTIONS
                    is_long = is_large if long_window is None else long_window
                    reddit.write_comments(world, month, draft, is_long)
                else:
                    log.write_log(world, month, draft, log_format)
        return world.actions[month]

    # Files are claimed before they are written, so an interrupted run can resume.
    names = [name for month in wanted for name in file_names(month)]
    earlier = manifest.read_manifest(workspace).get(platform, {}).get("files", {})
    files = earlier | dict.fromkeys(names)
    entry = {"parameters": parameters, "truths": _truths(world), "files": files}
    manifest.record(workspace, platform, entry)
    _write_extras(workspace, platform, world)
    manifest.write_extra(workspace, "events.csv", platform, events)
    total = sum(world.actions[month] for month in wanted)
    with (
        progress_bar(f"Writing synthetic {platform}", total, " actions") as bar,
        ThreadPoolExecutor(threads) as pool,
    ):
        for written in pool.map(write, wanted):
            bar.update(written)
    files.update({name: (folder / name).stat().st_size for name in names})
    manifest.record(workspace, platform, entry)
    return [folder / name for name in names]


def _check(
    platform: str, wanted: range, threads: int, parameters: dict[str, Any]
) -> None:
    months, hours = parameters["months"], parameters["hours"]
    most_hours = months * MOST_HOURS_A_MONTH
    rules = {
        "platform must be letters, digits, - and _": re.fullmatch(r"[\w-]+", platform),
        "actions must be at least 1,000": parameters["actions"] >= 1000,
        "seed must be 0 or more": parameters["seed"] >= 0,
        "months must be from 1 to 120": 1 <= months <= 120,
        "threads must be at least 1": threads >= 1,
        f"only_months must lie within 0 to {months - 1}": all(
            0 <= month < months for month in wanted
        ),
        f"hours must be from {months} to {most_hours}": hours is None
        or months <= hours <= most_hours,
        "log_format must be csv or parquet": parameters["log_format"] in log.WRITERS,
    }
    if broken := [rule for rule, holds in rules.items() if not holds]:
        raise UserError(f"Cannot generate synthetic data: {'; '.join(broken)}.")


def _truths(world: World) -> dict[str, Any]:
    return {
        "users": len(world.specialism),
        "communities": len(world.communities.names),
        "cutoff": str(world.month(len(world.actions) // 2)),
        "effects_of_specialism": world.effects._asdict(),
        "effects_of_standing": STANDING._asdict(),
        "actions_by_month": {
            str(world.month(month)): actions
            for month, actions in enumerate(world.actions)
        },
    }


def _write_extras(workspace: Path, platform: str, world: World) -> None:
    planted = world.communities
    names = github.repository_names(world) if platform == "github" else planted.names
    files = {"analogies.csv": planted.analogies, "dimensions.csv": [planted.dimension]}
    for file, pairs in files.items():
        named = [(label, names[a], names[b]) for label, a, b in pairs]
        manifest.write_extra(workspace, file, platform, named)
