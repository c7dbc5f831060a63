"""Recommendations for the sampled users, from their past alone."""

from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from gs_warehouse.config.build import Build
from gs_warehouse.steps import frames
from gs_warehouse.steps.cache import remembered
from gs_warehouse.steps.counts import content, read_counts
from gs_warehouse.vectors.functions import to_matrix

RECOMMENDED = pa.schema(
    {
        "user_id": pa.int64(),
        "method": pa.string(),
        "place": pa.int32(),
        "community_id": pa.int64(),
    }
)


def recommend_communities(
    build: Build, users: Any, embeddings: Any, vectors: Any, pairs: Any
) -> pa.Table:
    """A row per user, method and place in its list."""
    parts = []
    for embedding in frames.collect(embeddings).to_pylist():
        own = f"embedding_id = {embedding['embedding_id']}"
        user_ids = np.sort(frames.collect(users, own)["user_id"].to_numpy())
        if not len(user_ids):
            continue
        seed = build.platforms[embedding["platform"]].seed
        known = frames.collect(vectors, f"{own} and replicate = 0").sort_by("position")
        ids, matrix = known["community_id"].to_numpy(), to_matrix(known["vector"])
        counts = read_counts(
            pairs, embedding, ids, build.resources.python_bytes, seed, user_ids
        )
        rows = np.searchsorted(counts.user_ids, user_ids)
        lists = remembered(
            build,
            "prediction",
            (content(counts.matrix), matrix, rows, seed),
            partial(
                _recommend, counts.matrix, matrix, rows, seed, build.resources.threads
            ),
        )
        for method, positions in lists.items():
            user, place = np.nonzero(positions >= 0)
            parts.append(
                {
                    "user_id": user_ids[user],
                    "method": method,
                    "place": place + 1,
                    "community_id": ids[positions[user, place]],
                }
            )
    return frames.assemble(RECOMMENDED, parts)


def _recommend(*arguments: Any) -> dict[str, np.ndarray]:
    from gs_warehouse.prediction.recommend import recommend  # It is slow to import.

    return recommend(*arguments)
