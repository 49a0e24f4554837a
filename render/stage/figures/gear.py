"""What figures hold. Each is built upright about the hand, with its edge to the front."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from render.stage.figures.posing import LYING
from render.stage.figures.sculpt import Part, Sculpt
from render.stage.mesh import Mesh
from render.stage.paint import BRASS, FLAME, INK, IRON, LINEN, TIMBER, WARM, Paint, paint
from render.stage.props import small, tableware

_WOOD, _SPRUCE, _EDGE = paint("8a5c38"), paint("d89848"), paint("c8d4e0")


class Gear(NamedTuple):
    build: Callable[[Sculpt, Paint, Paint], None]
    """From the colours of its metal and of its glow."""
    grip: str = "hold low"
    """The clip in which it is carried."""
    reach: float = 0.6
    """From the hand to its tip, where a trail ends and its light is."""
    bone: str = "right hand"
    shine: float = 0
    metal: Paint = _EDGE


def _haft(s: Sculpt, low: float, high: float, r: float = 0.02) -> None:
    s.stack([(low, 0), (low, r), (high, r), (high, 0)], _WOOD, 6)


def _blade(length: float, width: float) -> Callable[[Sculpt, Paint, Paint], None]:
    def build(s: Sculpt, metal: Paint, _: Paint) -> None:
        s.stack([(-0.1, 0.02), (0.08, 0.02)], TIMBER, 6)
        s.ball((0, 0, -0.11), 0.033, BRASS)
        s.box((0, 0, 0.085), (0.04, width * 4.6, 0.036), BRASS)
        edge = (0.1, 0.014, width), (length * 0.82, 0.012, width * 1.1), (length, 0, 0)
        s.stack(edge, metal.lit(0.12), 6, flat=True)

    return build


def _staff(s: Sculpt, _: Paint, glow: Paint) -> None:
    _haft(s, -0.9, 0.62)
    s.stack([(0.52, 0.024), (0.58, 0.04), (0.64, 0.02)], BRASS, 6)
    with s.at(0, 0, 0.77, pitch=90):
        s.hoop(0.13, 0.02, BRASS, 12)
    s.stack([(0.68, 0), (0.69, 0.058), (0.77, 0.008), (0.85, 0.058), (0.86, 0)], glow.lit(3), 6)
    s.spike((0, 0, 0.9), (0, 0, 1.02), 0.028, BRASS)


def _spear(s: Sculpt, metal: Paint, _: Paint) -> None:
    _haft(s, -0.85, 0.95)
    s.stack([(0.82, 0.045), (0.93, 0.02)], paint("b83830"), 6)
    s.stack([(0.93, 0.015), (1.02, 0.016, 0.06), (1.28, 0)], metal, 6, flat=True)


def _axe(s: Sculpt, metal: Paint, _: Paint) -> None:
    _haft(s, -0.14, 0.7, 0.022)
    bit = (0, 0.06, 0.58, 0), (0, 0.05, 0.58, 0.04, 0.06), (0, -0.08, 0.58, 0.03, 0.06)
    s.tube([*bit, (0, -0.22, 0.57, 0.002, 0.2)], [IRON, IRON, metal * 0.6, metal], 4, flat=True)


def _pick(s: Sculpt, metal: Paint, _: Paint) -> None:
    _haft(s, -0.14, 0.7, 0.022)
    arc = (0, -0.32, 0.54, 0), (0, -0.15, 0.63, 0.035), (0, 0.1, 0.64, 0.04), (0, 0.27, 0.57, 0)
    s.tube(arc, metal * 0.6, 4, flat=True)


def _shovel(s: Sculpt, metal: Paint, _: Paint) -> None:
    _haft(s, -0.25, 0.62)
    s.stack(
        [(0.58, 0), (0.6, 0.11, 0.02), (0.8, 0.11, 0.012), (0.92, 0)], metal * 0.6, 6, flat=True
    )


def _hammer(s: Sculpt, metal: Paint, _: Paint) -> None:
    _haft(s, -0.14, 0.68, 0.024)
    s.box((0, 0, 0.58), (0.14, 0.3, 0.15), metal * 0.5)
    s.box((0, 0, 0.58), (0.155, 0.08, 0.165), BRASS)


def _club(s: Sculpt, *_: Paint) -> None:
    s.stack([(-0.1, 0), (-0.1, 0.025), (0.2, 0.028), (0.52, 0.06), (0.6, 0)], _WOOD, 6, flat=True)


def _bow(s: Sculpt, *_: Paint) -> None:
    limb = (0.17, 0.58, 0.008), (0.13, 0.48, 0.014), (0, 0.24, 0.022), (-0.01, 0.06, 0.024)
    s.tube([(0, y, -z, r) for y, z, r in limb] + [(0, *ring) for ring in limb[::-1]], _WOOD, 5)
    s.tube([(0, 0.16, -0.56, 0.005), (0, 0.16, 0.56, 0.005)], LINEN, 4)


def _crossbow(s: Sculpt, metal: Paint, _: Paint) -> None:
    s.box((0, 0.02, 0.06), (0.05, 0.62, 0.06), _WOOD)
    with s.paired():
        s.tube(
            [(0, -0.26, 0.07, 0.024), (0.17, -0.23, 0.07, 0.02), (0.3, -0.13, 0.07, 0.01)], metal, 4
        )
        s.tube([(0, 0.04, 0.095, 0.005), (0.3, -0.13, 0.07, 0.005)], LINEN, 4)


def _scythe(s: Sculpt, metal: Paint, glow: Paint) -> None:
    _haft(s, -0.7, 1.0)
    arc = (0.06, 0.93, 0.05), (-0.18, 0.97, 0.1), (-0.45, 0.88, 0.08), (-0.72, 0.62, 0)
    s.tube([(0, y, z, r * 0.2, r) for y, z, r in arc], metal, 6, flat=True)
    s.ball((0, 0, 0.95), 0.05, glow.lit(2.5))


def _pendulum(s: Sculpt, _: Paint, glow: Paint) -> None:
    s.stack([(-0.16, 0), (-0.15, 0.018), (0.8, 0.018)], BRASS, 6)
    with s.at(0, 0, 0.88, roll=90):
        bob = (-0.05, 0), (-0.04, 0.1), (-0.02, 0.2), (0, 0.27), (0.02, 0.2), (0.04, 0.1), (0.05, 0)
        half = [glow.lit(3), BRASS, BRASS]
        s.stack(bob, [*half, glow.lit(1.5), *half[::-1]], 14, flat=True)


def _lantern(s: Sculpt, *_: Paint) -> None:
    mesh = Mesh()
    small.lantern(mesh, (0, 0, -0.2), 0.15, 1)
    s.take(mesh)


def _torch(s: Sculpt, *_: Paint) -> None:
    _haft(s, -0.15, 0.36, 0.025)
    s.on("right hand", Part.FLICKERING)
    s.stack([(0.33, 0.02), (0.42, 0.07), (0.62, 0)], [WARM.lit(5), FLAME.lit(4), FLAME.lit(2)], 6)


def _rod(s: Sculpt, *_: Paint) -> None:
    s.tube([(0, 0, -0.25, 0.018), (0, -0.03, 0.8, 0.012), (0, -0.25, 1.5, 0.005)], _WOOD, 4)
    s.tube([(0, -0.25, 1.5, 0.003), (0, -0.85, 0.85, 0.003)], LINEN, 4)
    s.ball((0, -0.85, 0.85), 0.03, paint("d84030"))


def _tray(s: Sculpt, *_: Paint) -> None:
    mesh = Mesh()
    mesh.rod(0, -0.46, 0.13, 0.28, 0.03, TIMBER * 2.5)
    with mesh.at(0, -0.46, 0.16):
        tableware.meal(mesh, 0)
    s.take(mesh)


def _lute(s: Sculpt, *_: Paint) -> None:
    with s.at(-0.06, -0.2, 0.02, turn=-14, roll=66):
        s.ball((0, 0, 0), (0.17, 0.075, 0.22), _SPRUCE)
        s.ball((0, -0.068, 0.04), (0.05, 0.012, 0.05), INK)
        s.box((0, -0.03, 0.37), (0.055, 0.04, 0.42), TIMBER)
        s.box((0, -0.01, 0.62), (0.08, 0.06, 0.12), _SPRUCE * 0.6)


def _spoon(s: Sculpt, metal: Paint, _: Paint) -> None:
    s.stack([(0, 0.008), (0.12, 0.008), (0.15, 0.028, 0.01), (0.19, 0)], metal, 6)


def _rag(s: Sculpt, *_: Paint) -> None:
    s.ball((0, -0.02, -0.05), (0.1, 0.08, 0.05), LINEN)


GEAR: Mapping[str, Gear] = {
    "nothing": Gear(lambda *_: None, "", 0.22),
    "sword": Gear(_blade(0.92, 0.042), reach=0.95),
    "dagger": Gear(_blade(0.42, 0.03), reach=0.5),
    "staff": Gear(_staff, "hold upright", 0.77, shine=0.7),
    "spear": Gear(_spear, "hold upright", 1.28),
    "scythe": Gear(_scythe, "hold upright", 1.15),
    "axe": Gear(_axe, "hold slanted", 0.75),
    "pick": Gear(_pick, "hold slanted", 0.7),
    "hammer": Gear(_hammer, "hold slanted", 0.75),
    "club": Gear(_club, "hold slanted"),
    "pendulum": Gear(_pendulum, "hold slanted", 1.15),
    "shovel": Gear(_shovel, reach=0.9),
    "bow": Gear(_bow, "", 0.22, "hand"),
    "crossbow": Gear(_crossbow, "", 0.22, "hand"),
    "lantern": Gear(_lantern, "hold upright", -0.2, shine=1.6),
    "torch": Gear(_torch, "hold upright", 0.48, shine=3),
    "rod": Gear(_rod, "hold slanted"),
    "tray": Gear(_tray, bone="torso"),
    "lute": Gear(_lute, bone="torso"),
    "spoon": Gear(_spoon),
    "rag": Gear(_rag),
}
_FOR_POSES = {"carry": "tray", "play": "lute", "eat": "spoon", "sit": "nothing", "rest": "nothing"}
_TOOLS = {"chop": ("axe", "pick"), "dig": ("shovel", "pick"), "build": ("hammer",)}
"""By clip, the tool that it is done with, and another that will do."""


def in_hand(holds: str, pose: str, clip: str) -> str:
    """What someone has out, given what they usually hold."""
    if clip in _TOOLS:
        return holds if holds in _TOOLS[clip] else _TOOLS[clip][0]
    if pose == "work" and holds == "nothing":
        return "rag"
    return "nothing" if pose in LYING and not clip else _FOR_POSES.get(pose, holds)
