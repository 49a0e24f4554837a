"""What people wear over their clothes, and the tools of their poses."""

from collections.abc import Mapping

from render.stage import solids
from render.stage.mesh import Mesh, Mote
from render.stage.paint import BRASS, INK, LINEN, STEEL, TIMBER, WARM, Paint, paint
from render.stage.props import tableware

_SPRUCE = paint("d89848")


def add_tools(parts: Mapping[str, Mesh]) -> None:
    parts["tray"].rod(0, -0.52, 1.04, 0.3, 0.03, TIMBER * 2.5)
    with parts["tray"].at(0, -0.52, 1.07):
        tableware.meal(parts["tray"], 0)
    parts["rag"].ball(0, -0.02, -0.54, (0.1, 0.06, 0.08), LINEN)
    parts["spoon"].beam((0, 0, -0.48), (0.15, -0.04, -0.52), 0.02, STEEL)
    parts["spoon"].ball(0.17, -0.04, -0.52, 0.035, STEEL)
    _lute(parts["lute"])


def _lute(m: Mesh) -> None:
    with m.at(-0.05, -0.27, 0.86, turn=-14, roll=66):
        m.ball(0, 0, 0, (0.19, 0.08, 0.25), _SPRUCE)
        m.ball(0, -0.072, 0.05, (0.055, 0.012, 0.055), INK)
        m.box(0, -0.03, 0.18, 0.06, 0.04, 0.46, TIMBER)
        m.box(0, -0.01, 0.62, 0.09, 0.06, 0.13, _SPRUCE * 0.6)
    m.mote(Mote.SPARK, (0.1, -0.35, 1.15), 0.07, WARM * 3, 7)


def breastplate(parts: Mapping[str, Mesh], metal: Paint) -> None:
    plate = solids.lathe(((0.84, 0), (0.95, 0.3), (1, 0.65), (0.86, 0.92), (0.5, 1)), 10, True)
    parts["body"].add(plate, (0, 0, 0.8), (0.24, 0.2, 0.42), metal)
    parts["body"].ball(0, -0.195, 1.04, (0.05, 0.02, 0.05), BRASS)
    for side in ("left", "right"):
        parts[f"{side} arm"].ball(0, 0, 0, (0.12, 0.115, 0.09), metal)


def pack(body: Mesh, cloth: Paint) -> None:
    body.box(0, 0.31, 0.72, 0.4, 0.26, 0.46, cloth)
    body.box(0, 0.325, 1.02, 0.42, 0.27, 0.18, cloth * 0.6)
    with body.at(-0.3, 0.31, 1.28, roll=90):
        body.rod(0, 0, 0, 0.09, 0.6, LINEN * 0.7)
    for side in (-1, 1):
        body.box(side * 0.11, 0, 0.84, 0.05, 0.36, 0.36, cloth * 0.6)
