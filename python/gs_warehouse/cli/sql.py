"""`sql`."""

from argparse import Namespace
from pathlib import Path

from gs_warehouse.cli.options import Commands, add_command


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "sql", sql)
    parser.add_argument("query", help="such as \"from neighbours('cycling')\"")
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="a .csv or .parquet file to write"
    )
    parser.add_argument(
        "--rows", type=int, default=100, metavar="N", help="most rows to print"
    )


def sql(options: Namespace) -> None:
    """Run a read-only query, and print its rows or write them to a file."""
    from gs_warehouse.warehouse.query import run_query

    run_query(options.workspace, options.query, options.output, options.rows)
