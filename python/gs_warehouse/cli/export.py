"""`export`."""

from argparse import Namespace
from pathlib import Path

from gs_warehouse.cli.options import Commands, add_command


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "export", export)
    parser.add_argument(
        "output", type=Path, help="a file ending in .txt, .bin, .tsv or .parquet"
    )
    parser.add_argument("--platform", help="needed where there are several")
    parser.add_argument(
        "--format",
        help="word2vec, word2vec-binary, tsv (for the embedding projector) or "
        "parquet; by default the file's ending decides",
    )


def export(options: Namespace) -> None:
    """Write a platform's community vectors to a file."""
    from gs_warehouse.warehouse.export import export_vectors

    for path in export_vectors(
        options.workspace, options.output, options.platform, options.format
    ):
        print(f"Wrote {path}")
