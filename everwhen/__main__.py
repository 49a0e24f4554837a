"""The entry point. It imports nothing slow, so that even an early Ctrl-C ends quietly."""

import gc
import signal
import sys


def main() -> None:
    # Ending by an exception closes the save and removes any half-written output.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # Importing makes many objects and no garbage, and nothing is worth collecting on the way out.
    gc.set_threshold(50_000)
    try:
        from everwhen.cli import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
