"""What a model's builder is told."""

from random import Random

from attrs import frozen

from render.stage.paint import Paint
from render.stage.themes import Theme


@frozen
class Piece:
    """A model stands on the origin, within `w` by `d` metres."""

    w: float
    d: float
    theme: Theme
    rng: Random
    colour: Paint | None = None
    bare: bool = False
    """The pack says what stands on top, so the builder adds nothing there."""

    @property
    def wood(self) -> Paint:
        return self.theme.wood

    @property
    def cloth(self) -> Paint:
        return self.colour or self.theme.cloths[0]

    @property
    def radius(self) -> float:
        return min(self.w, self.d) / 2

    def spot(self) -> tuple[float, float]:
        return self.rng.uniform(-0.5, 0.5) * self.w, self.rng.uniform(-0.5, 0.5) * self.d


def spread(length: float, pitch: float) -> list[tuple[float, float]]:
    """The middle and width of each equal part of a length, each about `pitch` long."""
    count = max(1, round(length / pitch))
    return [((i + 0.5) * length / count - length / 2, length / count) for i in range(count)]
