"""Runs tasks on this machine, within its memory, and shows their progress."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import suppress
from pathlib import Path

import psutil

from gs_warehouse.errors import UserError
from gs_warehouse.landing.streams import window_bytes
from gs_warehouse.landing.task import Outcome, Task
from gs_warehouse.support import interrupt
from gs_warehouse.support.progress import progress_bar

WORKER_BYTES = 400 << 20
PARALLEL_BYTES = 32 << 20  # less than this is read before processes could start
BUNDLE_BYTES = 2 << 20
LEAST_RATIO, GREATEST_RATIO = 5, 50  # what zstd achieves on dumps


def window(task: Task, ratio: int) -> int:
    """How much of its zstd window a dump fills, if it was compressed by `ratio`."""
    with suppress(OSError):  # the task itself reports a file that cannot be read
        return min(window_bytes(Path(task.entry.location)), task.entry.size * ratio)
    return 0


def run_locally(
    function: Callable[[Task], Outcome],
    tasks: list[Task],
    threads: int,
    memory_bytes: int,
) -> Iterator[Outcome]:
    """The tasks' outcomes, in any order."""
    queue = []
    for task in tasks:
        large = task.entry.size * LEAST_RATIO > memory_bytes
        if large and (needed := window(task, LEAST_RATIO)) > memory_bytes:
            problem = (
                f"needs {needed >> 20:,} MB to decompress, which is over the memory "
                "limit. Raise the limit, or recompress it without --long."
            )
            yield Outcome(task, None, problem)
        else:
            queue.append(task)
    workers = min(threads, len(queue), memory_bytes // WORKER_BYTES)
    small = sum(task.entry.size for task in queue) < PARALLEL_BYTES and len(queue) < 300
    if workers < 2 or small:
        yield from map(function, queue)
    else:
        yield from _run_in_processes(function, queue, workers, memory_bytes)


def _run_in_processes(
    function: Callable[[Task], Outcome],
    queue: list[Task],
    workers: int,
    memory_bytes: int,
) -> Iterator[Outcome]:
    from joblib.externals.loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_serve, initargs=(os.getpid(),))
    spare = memory_bytes - workers * WORKER_BYTES
    running: dict[Future[list[Outcome]], int] = {}
    bundles = _bundles(queue)
    try:
        while bundles or running:
            while bundles and len(running) < 2 * workers:
                needed = window(bundles[0][0], GREATEST_RATIO)
                if running and needed + sum(running.values()) > spare:
                    break
                running[pool.submit(_run_all, function, bundles.popleft())] = needed
            interrupt.check()
            for future in wait(running, 0.2, FIRST_COMPLETED).done:
                del running[future]
                yield from future.result()
    except BrokenExecutor as error:
        raise UserError(
            "A process that was reading dumps was killed, most likely for lack of "
            "memory. Lower the memory limit and build again: finished dumps are kept."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _bundles(tasks: list[Task]) -> deque[list[Task]]:
    """Large tasks alone and small ones together, so that handing over costs little."""
    bundles: deque[list[Task]] = deque()
    size = BUNDLE_BYTES
    for task in tasks:
        size += task.entry.size + BUNDLE_BYTES // 32
        if size > BUNDLE_BYTES:
            bundles.append([])
            size = task.entry.size
        bundles[-1].append(task)
    return bundles


def _run_all(function: Callable[[Task], Outcome], tasks: list[Task]) -> list[Outcome]:
    return [function(task) for task in tasks]


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def follow() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def with_progress(
    outcomes: Iterable[Outcome], tasks: list[Task], scratch: Path
) -> Generator[Outcome]:
    """The same outcomes, under a bar that also moves within a large dump."""
    finished = 0
    stop = threading.Event()

    def refresh() -> None:
        while not stop.wait(0.5):
            read = finished
            for meter in scratch.glob("*.meter"):
                with suppress(OSError, ValueError):
                    read += int(meter.read_text())
            bar.update(max(0, read - bar.n))

    with progress_bar("Reading dumps", sum(t.entry.size for t in tasks), "B") as bar:
        ticker = threading.Thread(target=refresh)
        ticker.start()
        try:
            for outcome in outcomes:
                finished += outcome.task.entry.size
                yield outcome
        finally:
            stop.set()
            ticker.join()
        bar.update(finished - bar.n)
