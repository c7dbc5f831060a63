"""Neighbours, the map and social dimensions, from each whole-period embedding."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from gs_warehouse.config.build import Build
from gs_warehouse.steps import frames
from gs_warehouse.steps.cache import remembered
from gs_warehouse.vectors.dimensions import NEIGHBOURS, aligned_pairs, standard_scores

MAP_NEIGHBOURS = 20
NEAREST = pa.schema(
    {
        "community_id": pa.int64(),
        "place": pa.int32(),
        "neighbour_id": pa.int64(),
        "cosine": pa.float64(),
    }
)
POINTS = pa.schema(
    {
        "community_id": pa.int64(),
        "x": pa.float64(),
        "y": pa.float64(),
        "cluster": pa.int32(),
    }
)
PROJECTIONS = pa.schema(
    {
        "dimension": pa.string(),
        "community_id": pa.int64(),
        "score": pa.float64(),
        "place": pa.int32(),
        "partner_id": pa.int64(),
        "alignment": pa.float64(),
    }
)


def find_neighbours(build: Build, vectors: Any) -> pa.Table:
    """A row per community and each of its nearest others."""
    parts = []
    for _, ids, matrix in _embeddings(vectors):
        indices, cosines = (part[:, :NEIGHBOURS] for part in _nearest(build, matrix))
        rows, places = np.indices(indices.shape).reshape(2, -1)
        parts.append(
            {
                "community_id": ids[rows],
                "place": places + 1,
                "neighbour_id": ids[indices.ravel()],
                "cosine": cosines.ravel(),
            }
        )
    return frames.assemble(NEAREST, parts)


def lay_out(build: Build, vectors: Any) -> pa.Table:
    """A row per community, with its point on the map and its cluster."""
    parts = []
    for platform, ids, matrix in _embeddings(vectors):
        seed = build.platforms[platform].seed
        layout = remembered(
            build, "vectors", ("map", matrix, seed), partial(_map, build, matrix, seed)
        )
        parts.append({"community_id": ids} | layout)
    return frames.assemble(POINTS, parts)


def project(build: Build, vectors: Any, seeds: Any) -> pa.Table:
    """A row per dimension and community. The first of a pair also names the second."""
    usable = frames.collect(seeds, "problem is null").to_pylist()
    parts = []
    for platform, ids, matrix in _embeddings(vectors):
        for seed in (seed for seed in usable if seed["platform"] == platform):
            pairs = aligned_pairs(
                matrix, *_nearest(build, matrix), seed["a_position"], seed["b_position"]
            )
            a, b, alignments = map(list, zip(*pairs, strict=True))
            pair = pa.compute.index_in(np.arange(len(ids)), pa.array(a))
            parts.append(
                {
                    "dimension": seed["dimension"],
                    "community_id": ids,
                    "score": standard_scores(matrix, a, b),
                    "place": pa.compute.add(pair, 1),
                    "partner_id": pa.array(ids[b]).take(pair),
                    "alignment": pa.array(alignments).take(pair),
                }
            )
    return frames.assemble(PROJECTIONS, parts)


def _embeddings(vectors: Any) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    for rows, matrix in frames.whole_vectors(vectors):
        yield rows["platform"][0].as_py(), rows["community_id"].to_numpy(), matrix


def _nearest(build: Build, matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    def search() -> tuple[np.ndarray, np.ndarray]:
        from gs_warehouse.vectors.neighbours import nearest

        return nearest(matrix, MAP_NEIGHBOURS, build.resources.threads)

    return remembered(build, "vectors", ("nearest", matrix, MAP_NEIGHBOURS), search)


def _map(build: Build, matrix: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    from gs_warehouse.vectors.layout import clusters, coordinates

    threads = build.resources.threads
    x, y = coordinates(matrix, *_nearest(build, matrix), seed, threads).T
    return {"x": x, "y": y, "cluster": clusters(matrix, seed, threads) + 1}
