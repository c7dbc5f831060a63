"""Records the versions, settings and checksums that only Python can see."""

from typing import Any

from gs_warehouse.runtime import bridge
from gs_warehouse.steps.provenance import record_facts


def model(dbt: Any, session: Any) -> Any:
    return bridge.run_step(
        record_facts,
        session,
        files=dbt.source("landed", "files"),
        embeddings=dbt.ref("int_embeddings"),
        vectors=dbt.ref("community_vectors"),
    )
