"""How a long job says how far it has come."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called now and then with the units done, and the units in all."""


def unwatched(done: int, total: int) -> None:
    """The default: nobody is told."""
