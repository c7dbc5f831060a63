"""A warehouse's vectors, written for other tools."""

from pathlib import Path

import pyarrow as pa

from gs_warehouse.errors import UserError
from gs_warehouse.support.files import checked_output
from gs_warehouse.vectors import reference
from gs_warehouse.vectors.files import FORMATS, write_vectors
from gs_warehouse.vectors.functions import to_matrix
from gs_warehouse.warehouse.status import choose_platform
from gs_warehouse.workspace import Workspace

ENDINGS = {
    ".txt": "word2vec",
    ".vec": "word2vec",
    ".bin": "word2vec-binary",
    ".tsv": "tsv",
    ".parquet": "parquet",
}


def export_vectors(
    workspace: Workspace, output: Path, platform: str | None, format: str | None
) -> list[Path]:
    """Write the vectors, the community with most users first; return the files."""
    output = checked_output(workspace, output)
    format = format or ENDINGS.get(Path(output.name.lower().removesuffix(".gz")).suffix)
    if format is None:
        raise UserError(
            f"The name {output.name} gives no format. End it in {', '.join(ENDINGS)}, "
            f"or give --format: {', '.join(FORMATS)}."
        )
    with workspace.connect() as connection:
        platform = choose_platform(connection, platform)
        table: pa.Table = connection.sql(
            "select community, vector from community_vectors "
            "where platform = ? order by users desc, community",
            params=[platform],
        ).to_arrow_table()
        if not len(table):
            ((reason,),) = connection.execute(
                "select reason from analysis_status "
                "where platform = ? and analysis = 'scores'",
                [platform],
            ).fetchall()
            raise UserError(f"{platform} has no vectors. {reason}")
        scores = connection.sql(
            "select gs_score, users from reference_scores where platform = ? "
            "order by gs_score",
            params=[platform],
        ).to_arrow_table()
    names, vectors = table["community"].to_pylist(), to_matrix(table["vector"])
    beside = checked_output(workspace, reference.reference_path(output))
    written = write_vectors(output, names, vectors, format)
    reference.write_reference(beside, scores, reference.checksum(names, vectors))
    return [*written, beside]
