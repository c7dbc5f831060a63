"""The sums of `sums.py` as functions on Arrow lists, and as DuckDB functions."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

Vectors = NDArray[np.float32]


def to_matrix(lists: pa.Array | pa.ChunkedArray) -> Vectors:
    """Lists of floats as rows, padded with zeros to the longest."""
    offsets, values = _unpack(lists, np.float32)
    lengths = np.diff(offsets)
    matrix = np.zeros((len(lengths), lengths.max(initial=0)), np.float32)
    matrix[np.arange(matrix.shape[1]) < lengths[:, None]] = values
    return matrix


def to_lists(matrix: NDArray[Any]) -> pa.Array:
    """A matrix's rows as Arrow lists."""
    offsets = np.arange(len(matrix) + 1) * matrix.shape[1]
    return pa.ListArray.from_arrays(offsets, matrix.ravel())


def norm(ids: pa.Array, weights: pa.Array, vectors: Vectors) -> pa.Array:
    """The length of each list's weighted sum. An id is a row of `vectors`."""
    totals = _apply("sums", ids, weights, vectors)[1]
    return pa.array(np.linalg.norm(totals, axis=1))


def direction(ids: pa.Array, weights: pa.Array, vectors: Vectors) -> pa.Array:
    """Each list's weighted sum, scaled to length 1."""
    totals = _apply("sums", ids, weights, vectors)[1]
    totals /= np.maximum(np.linalg.norm(totals, axis=1, keepdims=True), 1e-300)
    return to_lists(totals.astype(np.float32))


def norms_without(ids: pa.Array, weights: pa.Array, vectors: Vectors) -> pa.Array:
    """For each member of each list, the length of the sum of the others."""
    return pa.ListArray.from_arrays(*_apply("norms_without", ids, weights, vectors))


def moments(
    ids: pa.Array, weights: pa.Array, square_weights: pa.Array, vectors: Vectors
) -> pa.Array:
    """For each list, the length of its weighted sum and the spread of its cosines."""
    squares = _unpack(square_weights, np.float64)[1]
    return to_lists(_apply("moments", ids, weights, vectors, squares)[1])


class _Held:
    """Tables of vectors by handle. Each arrives in chunks, from any thread."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.matrices: dict[str, Vectors] = {}

    def put(self, handles: Any, sizes: Any, ids: Any, lists: Any) -> Any:
        chunk, handle = to_matrix(lists), handles[0].as_py()
        with self.lock:
            matrix = self.matrices.get(handle)
            if matrix is None:
                matrix = np.zeros((sizes[0].as_py(), chunk.shape[1]), np.float32)
            if (missing := chunk.shape[1] - matrix.shape[1]) > 0:
                matrix = np.pad(matrix, ((0, 0), (0, missing)))
            matrix[ids.to_numpy(), : chunk.shape[1]] = chunk
            self.matrices[handle] = matrix
        return handles

    def release(self, handles: Any) -> Any:
        self.matrices.pop(handles[0].as_py(), None)
        return handles

    def bind(self, function: Callable[..., pa.Array]) -> Callable[..., pa.Array]:
        return lambda ids, weights, handles: function(ids, weights, self.get(handles))

    def get(self, handles: Any) -> Vectors:
        return self.matrices[handles[0].as_py()]


def register(connection: DuckDBPyConnection) -> None:
    """Add the functions that macros/dialect/vector_sums.sql calls."""
    held = _Held()
    group = ["bigint[]", "double[]", "varchar"]
    functions: list[tuple[str, Any, Any, Any]] = [
        ("gs_put", held.put, ["varchar", "bigint", "bigint", "float[]"], "varchar"),
        ("gs_release", held.release, ["varchar"], "varchar"),
        (
            "gs_moments",
            lambda ids, w, squares, key: moments(ids, w, squares, held.get(key)),
            ["bigint[]", "double[]", "double[]", "varchar"],
            "double[]",
        ),
        ("gs_norm", held.bind(norm), group, "double"),
        ("gs_direction", held.bind(direction), group, "float[]"),
        ("gs_norms_without", held.bind(norms_without), group, "double[]"),
    ]
    for name, function, parameters, result in functions:
        connection.create_function(
            name,
            function,
            parameters,
            result,
            type="arrow",  # type: ignore[call-overload]
            side_effects=True,
        )


def _apply(
    kernel: str, ids: pa.Array, weights: pa.Array, vectors: Vectors, *more: Any
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    from gs_warehouse.vectors import sums  # numba is slow to import

    offsets, rows = _unpack(ids, np.int64)
    values = _unpack(weights, np.float64)[1]
    return offsets, getattr(sums, kernel)(offsets, rows, values, vectors, *more)


def _unpack(lists: Any, dtype: Any) -> tuple[NDArray[np.int64], NDArray[Any]]:
    if isinstance(lists, pa.ChunkedArray):
        lists = lists.combine_chunks()
    offsets = lists.offsets.to_numpy().astype(np.int64)
    return offsets - offsets[0], lists.flatten().to_numpy().astype(dtype)
