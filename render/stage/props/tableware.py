"""What lies before a seat at a tavern's table."""

import math

from render.stage.mesh import Mesh, Mote
from render.stage.paint import CLAY, LINEN, STEEL, paint, paints

_FOODS = paints("88a838 d08830 b85848 e8d098")
_SCRAPS = paint("6a3c1c")
_BOWL = ((0.5, 0), (0.9, 0.5), (1, 1), (0.88, 1), (0, 0.4))


def _plate(m: Mesh, z: float = 0) -> None:
    m.lathe((0, 0, z), 0.16, 0.03, ((0.6, 0), (1, 1), (0.7, 0.7), (0, 0.7)), LINEN, 12)


def mug(m: Mesh) -> None:
    m.rod(0, 0, 0, 0.055, 0.14, CLAY, 0.9)
    m.ball(0, 0, 0.14, (0.055, 0.055, 0.03), LINEN)
    m.box(0.07, 0, 0.04, 0.04, 0.02, 0.07, CLAY)


def meal(m: Mesh, dish: int) -> None:
    """Dishes differ by their place in the menu."""
    food = _FOODS[dish % len(_FOODS)]
    _plate(m)
    if dish % 2:
        m.ball(0, 0, 0.04, (0.115, 0.115, 0.07), food)
    else:
        m.lathe((0, 0, 0.02), 0.125, 0.1, _BOWL, CLAY, 10)
        m.ring((0, 0, 0.105), 0.11, 0, food)
    m.mote(Mote.STEAM, (0, 0, 0.14), 0.13, LINEN, 6)


def leavings(m: Mesh) -> None:
    for level in range(3):
        with m.at(0.015 * (-1) ** level, roll=level * 4):
            _plate(m, level * 0.035)
    for scrap in range(6):
        out, angle = 0.03 + scrap * 0.015, scrap * 2.4
        m.ball(out * math.cos(angle), out * math.sin(angle), 0.1, (0.035, 0.028, 0.014), _SCRAPS)
    m.beam((-0.05, 0, 0.1), (0.2, 0.06, 0.17), 0.02, STEEL)
    m.mote(Mote.FLY, (0, 0, 0.34), 0.026, _SCRAPS, 4)
