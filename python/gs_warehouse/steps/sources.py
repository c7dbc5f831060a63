"""Loading dbt's sources: landing the dumps, and storing the tables that list them."""

from typing import Any

import pyarrow as pa
import xxhash

from gs_warehouse.config.build import Build
from gs_warehouse.landing import catalog
from gs_warehouse.steps import extras, frames
from gs_warehouse.steps.reference import reference_table
from gs_warehouse.steps.settings import bots_table, holes_table, settings_table


def store_sources(build: Build, session: Any) -> tuple[str, bool]:
    """Store what models/landing declares: its digest, and whether any is landed."""
    root = build.workspace.root
    is_landed = ~pa.compute.field("platform").isin(pa.array(build.models, pa.string()))
    tables = {
        f"landed_{listing.__name__}": listing(root).filter(is_landed)
        for listing in (catalog.files, catalog.parts, catalog.rejects, catalog.skips)
    }
    tables |= {f"workspace_{name}": extras.read(build, name) for name in extras.COLUMNS}
    tables |= {
        "workspace_settings": settings_table(build),
        "workspace_bots": bots_table(build),
        "workspace_holes": holes_table(build),
        "workspace_vectors": extras.vectors(build),
        "workspace_reference": reference_table(build),
    }
    content = xxhash.xxh3_128()
    for name, table in tables.items():
        frames.store(session, f"gs_internal.{name}", table)
        for batch in table.combine_chunks().to_batches():
            content.update(name.encode() + batch.serialize().to_pybytes())
    return content.hexdigest(), len(tables["landed_parts"]) > 0
