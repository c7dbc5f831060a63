"""`tune`."""

from argparse import Namespace

from gs_warehouse.cli.options import Commands, add_command, add_vars


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "tune", tune)
    parser.add_argument("--platform", help="needed where there are several")
    search = parser.add_mutually_exclusive_group()
    search.add_argument(
        "--grid",
        default="",
        metavar="YAML",
        help="such as '{alpha: [0.5, 1], dimensions: [50, 150]}'; "
        "by default four of each",
    )
    search.add_argument("--budget", type=int, metavar="N", help="N seeded trials")
    add_vars(parser)


def tune(options: Namespace) -> None:
    """Search for training settings. Finished trials are kept and not run again."""
    from gs_warehouse.config.build import Build
    from gs_warehouse.config.vars_file import parse_vars
    from gs_warehouse.warehouse.tuning import search

    build = Build(options.workspace, parse_vars(options.vars, "--vars"))
    grid = parse_vars(options.grid, "--grid")
    search(build, options.platform, grid, options.budget)
