"""Carries Ctrl-C to long work, which dbt runs off the main thread."""

import signal
import threading

requested = threading.Event()


def listen() -> None:
    """Have Ctrl-C set `requested` too, unless the program handles it itself."""
    if (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    ):
        signal.signal(signal.SIGINT, _stop)


def check() -> None:
    """Stop the calling loop if the user has pressed Ctrl-C."""
    if requested.is_set():
        raise KeyboardInterrupt


def _stop(*_: object) -> None:
    requested.set()
    raise KeyboardInterrupt
