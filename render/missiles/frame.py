"""What is in the air, as rows of numbers that go straight to the graphics card."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ROW = (
    "x", "y", "near_x", "near_y", "far_x", "far_y", "way_x", "way_y",
    "age", "life", "seed", "radius", "red", "green", "blue", "beat",
)  # fmt: skip
"""Places are in map cells from the anchor: where it is, and two that its trail passes through.
`age` and `life` are in pulses, as is `beat`: a turn of what spins, or the fall of what drops."""


class Flock(NamedTuple):
    """All that have one look. Beside a missile's looks there are `strike` and `blast`."""

    look: str
    data: bytes

    @property
    def rows(self) -> NDArray[np.float32]:
        return np.frombuffer(self.data, np.float32).reshape(-1, len(ROW))


class Flight(NamedTuple):
    anchor: tuple[int, int]
    flocks: tuple[Flock, ...]
