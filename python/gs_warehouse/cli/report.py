"""`report` and `docs`."""

from argparse import Namespace
from pathlib import Path

from gs_warehouse.cli.options import Commands, add_command

FORMATS = ("pdf", "svg", "png")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "report", report)
    parser.add_argument(
        "--output",
        type=Path,
        metavar="FILE",
        help="by default, the workspace's report.html",
    )
    parser.add_argument(
        "--figures",
        type=Path,
        metavar="DIR",
        help="also save each figure for a paper, with its data as CSV",
    )
    parser.add_argument(
        "--format",
        action="append",
        choices=FORMATS,
        help="of the saved figures; may be repeated; by default all three",
    )
    add_command(commands, "docs", docs)


def report(options: Namespace) -> None:
    """Write the findings, figures and map as one HTML file that works offline."""
    from gs_warehouse.report.page import write_report

    print(f"Report: {write_report(options.workspace, options.output)}", flush=True)
    if options.figures:
        from gs_warehouse.report.paper import write_figures

        formats = options.format or FORMATS
        count = write_figures(options.workspace, options.figures, formats)
        print(f"Figures: {count} in {options.figures}")


def docs(options: Namespace) -> None:
    """Write the lineage of the models and every column's meaning as one HTML file."""
    from gs_warehouse.report.lineage import write_docs

    print(f"Docs: {write_docs(options.workspace)}")
