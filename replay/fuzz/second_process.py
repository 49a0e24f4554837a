"""The witness's own process: it plays the games that come on stdin, until that is closed."""

import os
import pickle
import sys
import time
from collections.abc import Callable

_LEAP_SECONDS = 34_567_891.234_567
"""No round number of any unit, so that a clock shows the leap however coarsely it is read."""


def serve() -> None:
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A rule may print.
    leap = False

    def leaping(clock: Callable[[], float], by: float) -> Callable[[], float]:
        return lambda: clock() + by if leap else clock()

    for name in ("time", "monotonic", "perf_counter"):
        for variant, by in ((name, _LEAP_SECONDS), (f"{name}_ns", int(_LEAP_SECONDS * 10**9))):
            setattr(time, variant, leaping(getattr(time, variant), by))

    # Only now, so that a rule that imports a clock by name gets the one that leaps.
    from replay.fuzz.steps import events_of, pack_of

    while True:
        try:
            sources, seed, commands, leap = pickle.load(sys.stdin.buffer)
            pickle.dump(events_of(pack_of(sources).content, seed, commands), answers)
            answers.flush()
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            os._exit(0)  # Whoever asked has gone, and there is nobody to flush to.


if __name__ == "__main__":
    serve()
