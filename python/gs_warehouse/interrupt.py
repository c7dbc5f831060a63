"""Carries Ctrl-C to long work, which dbt runs off the main thread."""

import threading

requested = threading.Event()


def check() -> None:
    """Stop the calling loop if the user has pressed Ctrl-C."""
    if requested.is_set():
        raise KeyboardInterrupt
