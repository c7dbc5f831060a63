"""Progress and time left, on the terminal or in a log file."""

import sys
from typing import Any

from tqdm import tqdm


def progress_bar(label: str, total: float, unit: str) -> "tqdm[Any]":
    """A bar on stderr. It redraws rarely when stderr is not a terminal."""
    return tqdm(
        desc=label,
        total=total,
        unit=unit,
        unit_scale=True,
        file=sys.stderr,
        mininterval=0.2 if sys.stderr.isatty() else 30,
        maxinterval=60,
    )
