"""`generate` and `demo`."""

from argparse import Namespace

from gs_warehouse.cli.options import Commands, add_command


def add_commands(commands: Commands) -> None:
    add_command(commands, "demo", demo, default_workspace="demo")

    parser = add_command(commands, "generate", generate)
    parser.add_argument("--actions", type=int, default=300_000)
    parser.add_argument("--platform", default="reddit", help="any other name is a log")
    parser.add_argument("--months", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--null", action="store_true", help="plant no effects")


def generate(options: Namespace) -> None:
    """Write synthetic dumps into a workspace."""
    from gs_warehouse.config.resources import available_threads
    from gs_warehouse.synthetic.generate import generate

    files = generate(
        options.workspace.root,
        options.actions,
        options.seed,
        options.platform,
        options.months,
        effects=not options.null,
        threads=available_threads(),
    )
    print(f"{len(files)} synthetic file(s) are in {options.workspace.root / 'data'}")


def demo(options: Namespace) -> None:
    """Write synthetic Reddit, GitHub and music data, build it and write the report."""
    from gs_warehouse.report.page import write_report
    from gs_warehouse.runtime.runner import build_workspace
    from gs_warehouse.synthetic.generate import generate

    generate(options.workspace.root, 400_000, platform="reddit", ban=True)
    generate(options.workspace.root, 100_000, platform="github")
    generate(options.workspace.root, 150_000, seed=1, platform="music")
    settings = options.workspace.root / "vars.yml"
    if not settings.exists():
        settings.write_text("# These communities are small.\nmin_scored_users: 5\n")
    build_workspace(options.workspace, {}, [])
    print(f"\nThe report on this synthetic data: {write_report(options.workspace)}")
