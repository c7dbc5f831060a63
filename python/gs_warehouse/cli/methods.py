"""`methods`."""

from argparse import Namespace

from gs_warehouse.cli.options import Commands, add_command


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "methods", methods)
    parser.add_argument("--platform", help="needed where there are several")


def methods(options: Namespace) -> None:
    """Print a methods paragraph for a paper, with this build's numbers."""
    from gs_warehouse.warehouse.methods import methods
    from gs_warehouse.warehouse.status import choose_platform

    with options.workspace.connect() as connection:
        written = methods(connection, choose_platform(connection, options.platform))
    print(written.paragraph, *written.references, sep="\n\n")
