"""Running jobs on every core."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import TypeVar

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


def all_cores() -> int:
    import loky

    return int(loky.cpu_count())


@contextmanager
def local_workers(count: int) -> Iterator[Executor]:
    """Fresh processes, which loky starts without running the caller's script again.

    They ignore Ctrl-C, and are killed when the block ends, however it ends.
    """
    import loky

    executor = loky.ProcessPoolExecutor(
        count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        with _interrupts_held():
            executor.submit(int)  # This starts them.
        yield executor
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A process started meanwhile never sees Ctrl-C, not even while Python is starting up."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    from multiprocessing import resource_tracker as builtin_tracker

    from loky.backend import resource_tracker

    for tracker in (resource_tracker, builtin_tracker):
        tracker.ensure_running()  # Starting one would let interrupts through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def in_order(
    executor: Executor, function: Callable[[_Job], _Result], jobs: Iterable[_Job], ahead: int
) -> Generator[_Result, None, None]:
    """Like `map`, but with few jobs in flight, so that memory stays flat."""
    running: deque[Future[_Result]] = deque()
    for job in jobs:
        running.append(executor.submit(function, job))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
