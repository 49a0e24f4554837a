"""The shape of a check."""

from collections.abc import Callable, Iterator

from domain.content import Content
from domain.world import World

Breaches = Iterator[tuple[str, str]]
"""The name of each broken invariant, and how it is broken."""

Checks = tuple[tuple[str, Callable[[Content, World, str], Breaches]], ...]
"""Each with the part before the first slash of the keys that call for it. It is given the rest."""

IN_RANGE = "counts are in range"
