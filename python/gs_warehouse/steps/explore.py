"""Neighbours, the map and social dimensions, from each whole-period embedding."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from gs_warehouse.config.build import Build
from gs_warehouse.config.settings import part
from gs_warehouse.embedding.options import TrainOptions
from gs_warehouse.embedding.train import train_halves
from gs_warehouse.steps import frames
from gs_warehouse.steps.cache import remembered
from gs_warehouse.steps.counts import content, read_counts
from gs_warehouse.vectors.dimensions import NEIGHBOURS, reliability, widen

MAP_NEIGHBOURS = 20
# Larger data is sampled down to this, about 10 million pairs, before it is halved.
HALVES_BYTES = 10**9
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
        "reliability": pa.float64(),
        "place": pa.int32(),
        "partner_id": pa.int64(),
        "alignment": pa.float64(),
    }
)


def find_neighbours(build: Build, vectors: Any) -> pa.Table:
    """A row per community and each of its nearest others."""
    parts = []
    for _, ids, matrix in _embeddings(vectors):
        indices, cosines = (found[:, :NEIGHBOURS] for found in _nearest(build, matrix))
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


def project(
    build: Build, vectors: Any, seeds: Any, embeddings: Any, pairs: Any
) -> pa.Table:
    """A row per dimension and community. The first of a pair also names the second."""
    usable = frames.collect(seeds, "problem is null").to_pylist()
    wholes = frames.collect(embeddings).to_pylist()
    parts = []
    for platform, ids, matrix in _embeddings(vectors):
        own = [seed for seed in usable if seed["platform"] == platform]
        if not own:
            continue
        (embedding,) = (row for row in wholes if row["platform"] == platform)
        spaces = [
            (space, _nearest(build, space)[0])
            for space in (matrix, *_halves(build, embedding, ids, pairs))
        ]
        for seed in own:
            ends = seed["a_position"], seed["b_position"]
            versions = [widen(*space, *ends) for space in spaces]
            a, b, alignments, scores = versions[0]
            pair = pa.compute.index_in(np.arange(len(ids)), pa.array(a))
            parts.append(
                {
                    "dimension": seed["dimension"],
                    "community_id": ids,
                    "score": scores,
                    "reliability": reliability(versions),
                    "place": pa.compute.add(pair, 1),
                    "partner_id": pa.array(ids[b]).take(pair),
                    "alignment": pa.array(alignments).take(pair),
                }
            )
    return frames.assemble(PROJECTIONS, parts)


def _halves(
    build: Build, embedding: Mapping[str, Any], ids: np.ndarray, pairs: Any
) -> list[np.ndarray]:
    platform, resources = embedding["platform"], build.resources
    options = part(build.platforms[platform], TrainOptions)
    memory = min(resources.python_bytes, HALVES_BYTES)
    counts = read_counts(pairs, embedding, ids, memory, options.seed).matrix
    return remembered(
        build,
        "embedding",
        ("halves", content(counts), options.model_dump_json()),
        partial(train_halves, counts, options, resources.threads, platform),
    )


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
