"""The solid parts of missiles. Each points along x. Whatever is grey takes the missile's colour."""

import math

from render.stage.mesh import Mesh
from render.stage.paint import Paint, Pattern, paint

_TINTED = Paint(1, 1, 1)
_BRASS, _CINDER, _WOOD = paint("d9a441"), paint("6a3424"), paint("8a5a32")
_SPINDLE = ((0, 0), (1, 0.3), (0, 1))


def _crystal(mesh: Mesh, start: float, length: float, radius: float, glow: float = 0.9) -> None:
    with mesh.at(start, roll=90):
        mesh.lathe((0, 0, 0), radius, length, _SPINDLE, _TINTED.lit(glow), 4)


def shard(mesh: Mesh) -> None:
    _crystal(mesh, -0.35, 0.8, 0.085)


def hail(mesh: Mesh) -> None:
    _crystal(mesh, -1.3, 1.6, 0.2, 0.6)
    for turn in (-22, 27):
        with mesh.at(0.15, turn=turn, roll=turn / 2):
            _crystal(mesh, -0.8, 0.85, 0.1, 0.6)


def orb(mesh: Mesh) -> None:
    mesh.ball(0, 0, 0, 0.24, _TINTED.lit(2.5))
    for n in range(18):
        with mesh.at(turn=n * 137.5, roll=math.degrees(math.asin((n + 0.5) / 9 - 1))):
            _crystal(mesh, 0.1, 0.38 + 0.13 * (n % 3), 0.075, 0.7)


def arrow(mesh: Mesh) -> None:
    with mesh.at(-0.45, roll=90):
        mesh.rod(0, 0, 0, 0.016, 0.8, _WOOD.lit(0.3))
        mesh.lathe((0, 0, 0.76), 0.045, 0.17, _SPINDLE, paint("c8d0dc").lit(0.5), 4)
        for w, d in ((0.13, 0.008), (0.008, 0.13)):
            mesh.box(0, 0, 0.02, w, d, 0.17, paint("d8483a").lit(0.3))


def hammer(mesh: Mesh) -> None:
    with mesh.at(-0.6, roll=90):
        mesh.rod(0, 0, 0, 0.04, 0.9, _WOOD.lit(0.2))
        mesh.ball(0, 0, 0, 0.08, _TINTED.lit(2))
    with mesh.at(0.32, 0.33, pitch=90):
        head = (
            (0, 0),
            (1, 0.02),
            (1, 0.2),
            (0.75, 0.28),
            (0.75, 0.72),
            (1, 0.8),
            (1, 0.98),
            (0, 1),
        )
        mesh.lathe((0, 0, 0), 0.21, 0.66, head, (_BRASS * 0.45).lit(0.2), 8)
        mesh.rod(0, 0, 0.28, 0.18, 0.1, _TINTED.lit(3))


def meteor(mesh: Mesh) -> None:
    mesh.blob(0, 0, 0, 0.9, _TINTED.lit(3))
    for n in range(14):
        with mesh.at(turn=n * 137.5, roll=math.degrees(math.asin((n + 0.5) / 7 - 1))):
            mesh.blob(0.55, 0, 0, 0.4 + 0.013 * n % 0.1, _CINDER.on(Pattern.NOISE).lit(0.8))


def serpent(mesh: Mesh) -> None:
    hide, belly = paint("8c2418"), _BRASS.lit(0.35)
    for n in range(14):
        up = n / 13
        x, radius = -0.26 * math.sin(up * 4.6) * up**0.5 - 0.1 * up, 0.21 - 0.085 * up
        mesh.ball(x, 0, 1.45 * up, radius, (hide * (1 - 0.3 * (n % 2))).lit(0.35))
        mesh.ball(x + radius * 0.45, 0, 1.45 * up - 0.02, radius * 0.68, belly)
        with mesh.at(x - radius * 0.7, 0, 1.45 * up, turn=180, roll=-30):
            _crystal(mesh, 0, 0.24, 0.05, 1.6)
    with mesh.at(0.16, 0, 1.56):
        mesh.ball(0.04, 0, 0, (0.25, 0.17, 0.14), hide.lit(0.35))
        mesh.ball(0.3, 0, 0.02, (0.21, 0.115, 0.07), hide.lit(0.35))
        with mesh.at(0.02, 0, -0.07, roll=26):
            mesh.ball(0.22, 0, 0, (0.24, 0.095, 0.04), belly)
        for side in (-1, 1):
            mesh.ball(0.17, 0.125 * side, 0.075, 0.04, paint("fff0a0").lit(6))
            with mesh.at(-0.05, 0.09 * side, 0.08, turn=180 - 22 * side, roll=-32):
                mesh.beam((0, 0, 0), (0.2, 0, 0), 0.06, belly)
                _crystal(mesh, 0.12, 0.34, 0.045, 1.6)
            with mesh.at(0.42, 0.06 * side, -0.02, pitch=180):
                mesh.rod(0, 0, 0, 0.018, 0.1, paint("fff4dc").lit(1), 0.1)
