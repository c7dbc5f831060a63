"""Array helpers shared by the trainers, the checks and the predictors."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
import scipy.linalg  # noqa: F401  Loads the BLAS that numba calls, so it is limited too.
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from gs_warehouse.support import interrupt

# The BLAS limit is process-wide: one caller must not lift it under another.
_cores = threading.RLock()


class Workers:
    """Threads whose results do not depend on how many of them there are."""

    def __init__(self, pool: ThreadPoolExecutor, threads: int) -> None:
        self.pool = pool
        self.threads = threads

    def share(self, function: Callable[..., None], *arguments: Any) -> None:
        """Call `function(part, parts, *arguments)` once on every thread."""
        interrupt.check()
        others = [
            self.pool.submit(function, part, self.threads, *arguments)
            for part in range(1, self.threads)
        ]
        function(0, self.threads, *arguments)
        for other in others:
            other.result()

    def chunks(self, function: Callable[[slice], Any], rows: int, size: int) -> list:
        """The results of `function` on slices of `size` rows, in order."""

        def call(start: int) -> Any:
            interrupt.check()
            return function(slice(start, min(start + size, rows)))

        return list(self.pool.map(call, range(0, max(rows, 1), size)))


@contextmanager
def workers(threads: int) -> Iterator[Workers]:
    """Our own threads over single-threaded BLAS, which sums in a fixed order."""
    with _cores, threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        yield Workers(pool, threads)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length 1, then rounded to float32. A zero row stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=np.float64))
    return (vectors / np.maximum(lengths, 1e-30)[:, None]).astype(np.float32)


def with_values(counts: csr_array, values: np.ndarray | float) -> csr_array:
    """The same pairs with other values."""
    data = np.full(counts.nnz, values, np.float32)
    return csr_array((data, counts.indices, counts.indptr), shape=counts.shape)


def without(counts: csr_array, positions: np.ndarray) -> csr_array:
    """A copy that lacks the pairs at these positions of `counts.data`."""
    rest = counts.copy()
    rest.data[positions] = 0
    rest.eliminate_zeros()
    return rest


def linking_users(counts: csr_array) -> np.ndarray:
    """Rows with several communities. The others say nothing about likeness."""
    return np.flatnonzero(np.diff(counts.indptr) > 1)


def within_budget(rows: np.ndarray, costs: np.ndarray, budget: float) -> np.ndarray:
    """The longest start of `rows` whose summed costs fit, and at least one row."""
    return rows[: max(1, int(np.searchsorted(np.cumsum(costs[rows]), budget, "right")))]


def rank_of(scores: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """Each row's rank (1 = best) of its answer column. Ties count against it."""
    own = scores[np.arange(len(answers)), answers]
    return np.count_nonzero(scores >= own[:, None], axis=1)
