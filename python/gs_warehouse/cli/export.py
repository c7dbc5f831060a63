"""`export`."""

from gs_warehouse.cli.options import Commands


def add_commands(commands: Commands) -> None:
    pass
