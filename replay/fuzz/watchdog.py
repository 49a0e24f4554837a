"""Stopping a command that never returns."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from replay.fuzz.faults import Fault

MOST_CPU_SECONDS = 120.0
"""For one command with all its checks. A busy machine makes it last longer, and no likelier."""


def _bark(*_: object) -> None:
    message = f"it is still running after {MOST_CPU_SECONDS:g} s of CPU."
    raise Fault("hang", "the last command", message)


@contextmanager
def watchdog() -> Iterator[None]:
    """Only a main thread can be interrupted, and only on Unix. Anywhere else this does nothing."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGVTALRM, _bark)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
