"""`build`."""

from argparse import Namespace

from gs_warehouse.cli.options import Commands, add_command, add_vars


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "build", build)
    parser.epilog = "Any other flag goes to `dbt build`, such as --full-refresh."
    add_vars(parser)
    parser.add_argument("--threads", type=int, help="the same as the var `threads`")
    parser.set_defaults(dbt_flags=[])


def build(options: Namespace) -> None:
    """Read new dumps and bring every table up to date."""
    from gs_warehouse.config.vars_file import parse_vars
    from gs_warehouse.runtime.runner import build_workspace

    given = parse_vars(options.vars, "--vars")
    if options.threads is not None:
        given["threads"] = options.threads
    build_workspace(options.workspace, given, options.dbt_flags)
