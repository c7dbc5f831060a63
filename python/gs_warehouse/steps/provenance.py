"""The versions, settings and checksums of a build: nothing of its machine or engine."""

import hashlib
import json
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from platform import python_version
from typing import Any

import pyarrow as pa

from gs_warehouse.config.build import Build
from gs_warehouse.embedding.options import Schedule, TrainOptions
from gs_warehouse.steps import extras, frames
from gs_warehouse.vectors import reference
from gs_warehouse.vectors.functions import to_matrix

FACTS = pa.schema(dict.fromkeys(["platform", "name", "value"], pa.string()))
LIBRARIES = (
    "gs-warehouse dbt-core duckdb numpy scipy numba gensim implicit scikit-learn "
    "opentsne"
)
Facts = dict[str, Any]


def record_facts(build: Build, files: Any, embeddings: Any, vectors: Any) -> pa.Table:
    """A row per platform and fact that has a value."""
    shared = {f"version.{name}": version(name) for name in LIBRARIES.split()}
    shared["version.python"] = python_version()
    for name in extras.COLUMNS:
        if (path := build.workspace.extras / f"{name}.csv").exists():
            shared[f"checksum.extras/{path.name}"] = _sha256(path)
    counted = frames.collect(files, "status in ('loaded', 'deleted')")
    measured = frames.collect(embeddings)
    published = frames.collect(vectors)
    rows = []
    for platform in build.platforms:
        is_own = pa.compute.field("platform") == platform
        facts = shared | _settings(build, platform)
        for embedding in measured.filter(is_own).to_pylist():
            facts |= _resolved(embedding)
        facts |= _checksums(
            build, platform, counted.filter(is_own), published.filter(is_own)
        )
        rows += [
            {
                "platform": platform,
                "name": name,
                "value": value if isinstance(value, str) else _json(value),
            }
            for name, value in facts.items()
            if value not in (None, [], {})
        ]
    return pa.Table.from_pylist(rows, FACTS)


def _settings(build: Build, platform: str) -> Facts:
    """The vars, less those that had no effect. The model resolves the periods."""
    settings = build.platforms[platform]
    periods = {"community_retention_periods", "platform_retention_periods"}
    facts = settings.model_dump(mode="json", exclude={"cutoff", "period", *periods})
    if settings.vectors:
        unused = {*TrainOptions.model_fields, "min_community_users"} - {"seed"}
        facts |= dict.fromkeys(unused) | {"vectors": Path(settings.vectors).name}
    return facts


def _resolved(embedding: Facts) -> Facts:
    """What an embedding really used, which the data can decide."""
    prefix = "" if embedding["scope"] == "whole" else "prior."
    names = ("dimensions", "training_share", *Schedule._fields)
    used = {name: embedding[name] for name in names}
    used["vocabulary_size"] = embedding["communities"]
    return {prefix + name: value for name, value in used.items()}


def _checksums(
    build: Build, platform: str, files: pa.Table, vectors: pa.Table
) -> Iterator[tuple[str, str]]:
    if len(files):
        # A dump that was deleted before checksums were kept has only its name and size.
        lines = sorted(
            f"{file['checksum'] or (file['dump'], file['bytes'])}\n"
            for file in files.to_pylist()
        )
        yield "checksum.input", hashlib.sha256("".join(lines).encode()).hexdigest()
    if len(vectors):
        names, matrix = vectors["community"].to_pylist(), to_matrix(vectors["vector"])
        yield "checksum.vectors", reference.checksum(names, matrix)
    if path := build.vector_paths.get(platform):
        yield "checksum.vectors_file", _sha256(path)
        if build.platforms[platform].pin_percentiles:
            yield "checksum.reference_file", _sha256(reference.reference_path(path))


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)
