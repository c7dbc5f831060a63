"""Ranks the right answer to each analogy among all communities."""

from typing import Any

from gs_warehouse.runtime import bridge
from gs_warehouse.steps.embedding import answer_analogies


def model(dbt: Any, session: Any) -> Any:
    return bridge.run_step(
        answer_analogies,
        session,
        questions=dbt.ref("int_analogy_questions"),
        vectors=dbt.ref("int_whole_vectors"),
    )
