"""Trees, bushes and flowers."""

import math

from render.stage import solids
from render.stage.mesh import Mesh
from render.stage.paint import BLOSSOMS, LEAVES, STONE, TIMBER, Paint, Pattern, Vector, paint
from render.stage.props.piece import Piece

NEEDLES = paint("33624a")
CONE = ((1, 0), (0, 1))
_BLOOM = solids.lathe(((0, 0), (1, 0.5), (0, 1)), 4, True)


def tree(m: Mesh, p: Piece) -> None:
    r, rng = max(p.radius * 1.15, 0.75), p.rng
    leaves = p.colour or rng.choice((*LEAVES, paint("e090a0")))
    trunk = 0.8 + r * 0.65
    m.lathe((0, 0, 0), r * 0.15, trunk + r * 0.5, ((1.3, 0), (0.8, 0.15), (0.5, 1)), TIMBER, 6)
    count = 7 + int(r * 4)
    for index in range(count):
        up = index / count
        out, angle = r * 0.68 * math.sqrt(1 - up * up), index * 2.4
        x, y, z = out * math.cos(angle), out * math.sin(angle), trunk + r * (0.25 + 1.1 * up)
        shade = (0.65 + 0.6 * up) * rng.uniform(0.85, 1.15)
        m.blob(x, y, z, r * rng.uniform(0.38, 0.52), (leaves * shade).lit(0.06), 0.85)


def pine(m: Mesh, p: Piece) -> None:
    r = p.radius * 1.15
    m.rod(0, 0, 0, r * 0.12, r, TIMBER)
    for level in range(5):
        with m.at(z=r * (0.55 + level * 0.72), turn=p.rng.uniform(0, 90)):
            needles = (p.colour or NEEDLES) * (0.8 + 0.12 * level)
            m.lathe((0, 0, 0), r * (1 - level * 0.17), r * 1.45, ((0, 0.1), *CONE), needles, 7)


def bush(m: Mesh, p: Piece) -> None:
    r, rng = min(p.radius, 0.6), p.rng
    leaves, blossom = p.colour or rng.choice(LEAVES), rng.choice(BLOSSOMS)
    for _ in range(max(2, round(p.w * p.d / (r * r) * 0.55))):
        x, y = (rng.uniform(-1, 1) * (side / 2 - r * 0.7) for side in (p.w, p.d))
        size = r * rng.uniform(0.7, 1)
        m.blob(x, y, size * 0.55, size, leaves * rng.uniform(0.65, 1.1), 0.9)
        for _ in range(3):
            dx, dy = rng.uniform(-0.5, 0.5) * size, rng.uniform(-0.6, 0.2) * size
            bloom(m, (x + dx, y + dy, size * 1.3), blossom)


def rock(m: Mesh, p: Piece) -> None:
    stone = (p.colour or STONE).on(Pattern.PLASTER)
    m.blob(0, 0, p.radius * 0.2, p.radius * 0.9, stone * 0.8, 0.75)
    for _ in range(3):
        x, y = p.spot()
        m.blob(x * 0.7, y * 0.7, 0.03, p.radius * p.rng.uniform(0.25, 0.45), stone * 0.7, 0.7)


def bloom(m: Mesh, at: Vector, blossom: Paint) -> None:
    m.add(_BLOOM, at, (0.055, 0.055, 0.06), blossom.lit(0.2).on(Pattern.TENDER))


def flowers(m: Mesh, p: Piece) -> None:
    for _ in range(min(round(p.w * p.d * 0.8), 150)):
        (x, y), blossom = p.spot(), p.colour or p.rng.choice(BLOSSOMS)
        for _ in range(4):
            dx, dy, h = p.rng.gauss(0, 0.2), p.rng.gauss(0, 0.2), p.rng.uniform(0.15, 0.34)
            m.add(
                solids.BLADE, (x + dx, y + dy, 0), (0.04, 1, h + 0.03), LEAVES[0].on(Pattern.TENDER)
            )
            bloom(m, (x + dx, y + dy, h), blossom)
