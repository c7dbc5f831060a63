"""Vectors and their health for each embedding, and answers to analogies."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa

from gs_warehouse.config.build import Build
from gs_warehouse.config.settings import part
from gs_warehouse.embedding.analogies import answer_ranks
from gs_warehouse.embedding.fit import fit, judge
from gs_warehouse.embedding.options import Schedule, TrainOptions
from gs_warehouse.steps import frames
from gs_warehouse.steps.cache import remembered
from gs_warehouse.steps.counts import content, read_counts
from gs_warehouse.vectors.functions import to_lists, to_matrix

VECTORS = pa.schema(
    {
        "embedding_id": pa.int64(),
        "replicate": pa.int32(),
        "position": pa.int32(),
        "vector": pa.list_(pa.float32()),
        "dimensions": pa.int32(),
        "training_share": pa.float64(),
        "epochs": pa.int32(),
        "alpha": pa.float64(),
        "negative": pa.int32(),
        "mean_cosine": pa.float64(),
        "used_cosine": pa.float64(),
        "settling": pa.float64(),
        "heldout_auc": pa.float64(),
        "chance_auc": pa.float64(),
        "auc_error": pa.float64(),
        "heldout_pairs": pa.int64(),
        "is_tested": pa.bool_(),
        "problem": pa.string(),
    }
)
ANSWERS = pa.schema(
    {"platform": pa.string(), "family": pa.string(), "answer_rank": pa.int32()}
    | dict.fromkeys("abcd", pa.int32())
)


def embed(build: Build, embeddings: Any, vocabulary: Any, pairs: Any) -> pa.Table:
    """A row per vector, which also carries the measurements of its embedding."""
    wanted = frames.collect(
        embeddings, "is_large_enough or (is_supplied and pairs > 0)"
    )
    return frames.assemble(
        VECTORS,
        [
            columns
            for embedding in wanted.sort_by("embedding_id").to_pylist()
            for columns in _replicates(build, embedding, vocabulary, pairs)
        ],
    )


def _replicates(
    build: Build, embedding: Mapping[str, Any], vocabulary: Any, pairs: Any
) -> Iterator[dict[str, Any]]:
    settings = build.platforms[embedding["platform"]]
    own = frames.collect(vocabulary, f"embedding_id = {embedding['embedding_id']}")
    own = own.sort_by("position")
    ids, memory = own["community_id"].to_numpy(), build.resources.python_bytes
    counts = read_counts(pairs, embedding, ids, memory, settings.seed)
    for replicate in range(settings.replicates + 1):
        if settings.vectors:
            vectors = to_matrix(own["own_vector"])
            health = judge(counts.matrix, vectors, settings.seed)
            used = dict.fromkeys(Schedule._fields)
        else:
            options = part(settings, TrainOptions).with_seed(replicate)
            label = f"{embedding['platform']}, {embedding['scope']} period"
            vectors, health, schedule = remembered(
                build,
                "embedding",
                (content(counts.matrix), options.model_dump_json()),
                partial(fit, counts.matrix, options, build.resources.threads, label),
            )
            used = schedule._asdict()
        facts = used | health._asdict()
        yield {
            "embedding_id": embedding["embedding_id"],
            "replicate": replicate,
            "position": np.arange(len(vectors)),
            "vector": to_lists(vectors),
            "dimensions": vectors.shape[1],
            "training_share": counts.user_share,
        } | {name: pa.repeat(fact, len(vectors)) for name, fact in facts.items()}


def answer_analogies(build: Build, questions: Any, vectors: Any) -> pa.Table:
    """The rank of d, for questions whose a, b, c and d are positions."""
    asked = frames.collect(questions)
    parts = []
    for rows, matrix in frames.whole_vectors(vectors):
        own = asked.filter(pa.compute.field("platform") == rows["platform"][0])
        if len(own):
            positions = np.column_stack([own[name].to_numpy() for name in "abcd"])
            ranks = answer_ranks(matrix, positions, build.resources.threads)
            columns = dict(zip(own.column_names, own.columns, strict=True))
            parts.append(columns | {"answer_rank": ranks})
    return frames.assemble(ANSWERS, parts)
