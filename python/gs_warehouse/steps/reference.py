"""The reference scores of each platform whose percentiles are pinned."""

import pyarrow as pa

from gs_warehouse.config.build import Build
from gs_warehouse.errors import UserError
from gs_warehouse.steps import extras, frames
from gs_warehouse.vectors import reference
from gs_warehouse.vectors.functions import to_matrix

REFERENCE = reference.SCORES.insert(0, pa.field("platform", pa.string()))


def reference_table(build: Build) -> pa.Table:
    parts = []
    for platform, settings in build.platforms.items():
        if settings.pin_percentiles:
            if not (path := build.vector_paths.get(platform)):
                raise UserError(
                    f"The var `pin_percentiles` needs `vectors`, and {platform} has "
                    "none. Scores compare only on the same vectors."
                )
            own = extras.vectors(build).filter(pa.compute.field("platform") == platform)
            scores = reference.read_reference(
                reference.reference_path(path),
                reference.checksum(own["name"].to_pylist(), to_matrix(own["vector"])),
            )
            parts.append({"platform": platform} | scores.to_pydict())
    return frames.assemble(REFERENCE, parts)
