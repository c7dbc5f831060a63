"""Numba compilation, cached outside the installed package."""

from collections.abc import Callable
from typing import Any

import numba
from platformdirs import user_cache_dir

if not numba.config.CACHE_DIR:  # type: ignore[attr-defined]
    numba.config.CACHE_DIR = user_cache_dir("gs-warehouse")  # type: ignore[attr-defined]


def kernel(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Decorator: compile a function that runs without the GIL."""
    return numba.njit(nogil=True, cache=True, **options)
