"""Upright bodies that are not people."""

from math import cos, sin, tau

import numpy as np

from render.stage.figures.beasts import cog
from render.stage.figures.looks import Look
from render.stage.figures.sculpt import Part, Sculpt, circle
from render.stage.figures.skeleton import joints_of
from render.stage.paint import INK, IRON, LINEN, TIMBER, Floats, Paint, Pattern, Vector


def _biped(hip: Vector, ankle: float, shoulder: Vector, wrist: float, head: Vector) -> Floats:
    return joints_of({
        "pelvis": (0, 0, hip[2]), "torso": (0, 0, hip[2] * 1.15), "neck": head, "thigh": hip,
        "shin": (hip[0], 0, (hip[2] + ankle) / 2), "foot": (hip[0], 0, ankle), "arm": shoulder,
        "clavicle": (0, 0, shoulder[2]), "forearm": (shoulder[0], 0, (shoulder[2] + wrist) / 2),
        "hand": (shoulder[0], 0, wrist), "cape": (0, 0, hip[2] * 1.15), "hem": (0, 0, hip[2] * 0.7),
    })  # fmt: skip


WISP = _biped((0.1, 0, 1.05), 0.3, (0.4, 0, 1.3), 0.95, (0, 0, 1.3))
WRAITH = _biped((0.1, 0, 1.0), 0.25, (0.25, 0, 1.52), 0.9, (0, -0.04, 1.6))
HULK = _biped((0.32, 0, 0.98), 0.16, (0.8, 0, 2.0), 0.62, (0, -0.3, 2.05))
LONGCASE = _biped((0.3, 0, 1.35), 0.15, (0.72, 0, 2.75), 1.45, (0, 0, 2.95))


def _dial(s: Sculpt, r: float, face: Paint, rim: Paint, marks: Paint) -> None:
    """Level, with its hours."""
    rings = (-0.1 * r, 0), (-0.1 * r, r), (0.08 * r, r), (0.04 * r, 0.86 * r), (0.04 * r, 0.85 * r)
    s.stack([*rings, (0.04 * r, 0)], [rim] * 4 + [face] * 2, 16, flat=True)
    for hour in range(0, 12, 1 if s.fine else 3):
        w, inner = (0.045, 0.58) if hour % 3 == 0 else (0.022, 0.67)
        with s.at(0, 0, 0.055 * r, turn=hour * 30):
            corners = (-w, inner), (w, inner), (w, 0.8), (-w, 0.8)
            s.plate([(x * r, y * r, 0) for x, y in corners], marks)


def wisp(s: Sculpt, look: Look) -> None:
    glass, brass, glow = look.colours.coat.lit(0.5), look.colours.trim, look.colours.glow
    s.on("torso")
    bulbs = (
        (0.88, 0.15),
        (0.99, 0.19),
        (1.1, 0.13),
        (1.2, 0.025),
        (1.3, 0.14),
        (1.41, 0.19),
        (1.52, 0.15),
    )
    s.stack(
        bulbs, [glow.lit(2.5), glow.lit(1.5), glass, glow.lit(5), glass, glass * 0.5, glass * 0.4]
    )
    for z, way in ((0.88, -1), (1.52, 1)):
        cap = [
            (z, 0),
            (z, 0.25),
            (z + way * 0.05, 0.25),
            (z + way * 0.08, 0.1),
            (z + way * 0.24, 0),
        ]
        s.stack(cap[::way], brass, 6, flat=True)
    for x, y in (circle(6)[1::2] * 0.225).tolist():
        s.tube([(x, y, 0.88, 0.016), (x, y, 1.52, 0.016)], brass, 4)
    with s.paired():
        s.ball((0.07, -0.17, 1.41), (0.034, 0.02, 0.05), LINEN.lit(5))
        s.on("hand")
        with s.at(0.4, 0, 0.95):
            s.stack([(-0.13, 0), (0, 0.055), (0.13, 0)], glow.lit(2), 4, flat=True)
    for part, r, pitch in ((Part.CIRCLING, 0.42, 24), (Part.CIRCLING_BACK, 0.52, -32)):
        s.on("torso", part)
        with s.at(0, 0, 1.2, pitch=pitch):
            s.hoop(r, 0.014, brass.lit(0.3), 20)
            s.ball((r, 0, 0), 0.045, glow.lit(4))
    s.on("hem", Part.CIRCLING)
    for grain in range(5):
        s.ball(
            (0.07 * cos(grain * 2.4), 0.07 * sin(grain * 2.4), 0.58 - grain * 0.08),
            0.035 - grain * 0.005,
            glow.lit(3),
        )


def wraith(s: Sculpt, look: Look) -> None:
    cloth, seal, bone = look.colours.coat, look.colours.trim, look.colours.skin
    glow, around = look.colours.glow.lit(5), circle(s.sides(16))
    robe, hung = [glow.lit(0.4) * 0.5, cloth, cloth, cloth], ["hem", "cape", "pelvis", "torso"]
    cowl = [cloth * 0.6, cloth * 1.5, seal]
    rag = np.arange(len(around)) % 2
    for rings, paints, bones in (
        (((0.2, 0.33), (0.7, 0.27), (1.1, 0.16), (1.45, 0.22)), robe, hung),
        (((1.14, 0.42), (1.5, 0.34), (1.66, 0.12)), cowl, ["torso"] * 3),
    ):  # fmt: skip
        points = np.array([np.column_stack([around * (r, r * 0.8), z + 0 * rag]) for z, r in rings])
        points[0, :, 2] += rag * 0.22
        s.sheet(points, paints, bones, flat=True, lining=INK)
    s.on("head")
    with s.at(0, 0, 1.76, pitch=90):
        hood = (-0.4, 0, 0, 0.22), (-0.14, 0.14, 0.14, 0.08), (0.06, 0.2, 0.23), (0.24, 0.17, 0.21)
        hollow = (0.235, 0.145, 0.185), (0.23, 0.14, 0.18), (0.14, 0)
        s.stack(
            [*hood, *hollow], [cloth, cloth, cloth, cloth * 2, seal, INK * 0, INK * 0], 8, flat=True
        )
    with s.paired():
        s.ball((0.058, -0.205, 1.78), (0.042, 0.025, 0.028), glow)
        s.tube(
            [(0.25, 0, 0.98, 0.13), (0.25, 0, 1.2, 0.075), (0.24, 0, 1.52, 0.08)],
            [cloth * 1.4, cloth, cloth],
            6,
            ["forearm", "forearm", "arm"],
            True,
        )
        s.on("hand")
        s.ball((0.25, 0, 0.92), 0.05, bone)
        s.tube([(0.25, 0, 0.92, 0.022), (0.25, 0, 1.2, 0.022)], bone, 4, ["hand", "forearm"])
        for finger in (-1, 0, 1):
            s.spike((0.25, 0, 0.92), (0.25 + finger * 0.05, -0.05, 0.76), 0.022, bone)
        s.on("head")
    s.on("pelvis")
    s.stack([(1.04, 0.19, 0.155), (1.1, 0.175, 0.145)], look.colours.trim)
    for x, z in ((-0.11, 0.8), (0.02, 0.74), (0.13, 0.84)):
        with s.at(x, -0.215, z, pitch=-14, roll=x * -60):
            s.box((0, 0, 0), (0.09, 0.008, 0.36), LINEN * 0.8)
            s.ball((0, -0.008, -0.1), (0.03, 0.01, 0.03), seal)


def hulk(s: Sculpt, look: Look) -> None:
    stone, bronze = look.colours.coat.on(Pattern.NOISE), look.colours.trim
    moss, glow = look.colours.hair, look.colours.glow.lit(3.5)
    s.on("pelvis")
    s.ball((0, 0, 1.08), (0.48, 0.38, 0.3), stone * 0.7, flat=True)
    s.on("torso")
    s.stack([(1.15, 0.3), (1.4, 0.36, 0.3)], glow.lit(1.5), 6)
    chest = (
        (1.3, 0),
        (1.34, 0.48, 0.38),
        (1.9, 0.76, 0.54),
        (2.22, 0.58, 0.44, 0.05),
        (2.34, 0, 0, 0.1),
    )
    s.stack(chest, [stone * 0.5, stone * 0.7, stone, stone, moss], 8, flat=True)
    with s.at(0, 0.36, 2.42, pitch=52):
        _dial(s, 0.72, stone * 1.3, bronze, glow)
        s.tube([(0, -0.2, 0, 0.05, 0.3), (0, 0.3, 0.62, 0)], bronze, 4, flat=True)
    with s.at(0, -0.49, 1.66, pitch=104):
        s.hoop(0.15, 0.035, bronze, 8)
        s.ball((0, 0, 0), (0.11, 0.11, 0.05), glow)
    s.on("head")
    s.ball((0, -0.46, 2.1), (0.27, 0.26, 0.25), stone * 0.9, flat=True)
    s.box((0, -0.64, 2.2), (0.46, 0.16, 0.09), stone * 0.6)
    with s.paired():
        s.ball((0.1, -0.66, 2.11), (0.06, 0.04, 0.04), glow.lit(6))
        s.on("arm")
        s.ball((0.84, 0, 2.05), (0.38, 0.38, 0.34), stone, flat=True)
        s.ball((0.84, 0, 2.26), (0.3, 0.31, 0.17), moss, flat=True)
        s.tube([(0.82, 0, 1.34, 0.17), (0.82, 0, 1.9, 0.23)], stone * 0.7, 6, flat=True)
        s.on("forearm")
        s.ball((0.82, 0, 1.3), 0.15, glow.lit(1.5))
        with s.at(0.82, 0, 0):
            s.stack([(0.72, 0), (0.74, 0.32), (1.16, 0.27), (1.28, 0.1)], stone, 6, flat=True)
            s.stack([(0.8, 0.335), (0.9, 0.325)], bronze, 6, flat=True)
        s.on("hand")
        s.ball((0.82, 0, 0.52), 0.31, stone * 0.8, flat=True)
        s.on("thigh")
        s.ball((0.33, 0, 0.78), (0.25, 0.27, 0.32), stone * 0.8, flat=True)
        with s.at(0.34, 0, 0):
            leg = (0, 0), (0, 0.3, 0.38, -0.07), (0.18, 0.26, 0.3, -0.03), (0.55, 0.22), (0.62, 0)
            s.stack(
                leg, [moss, moss * 0.7, stone, stone, stone], 6, ["foot"] * 3 + ["shin"] * 2, True
            )
        s.on("head")


def longcase(s: Sculpt, look: Look) -> None:
    wood, brass = look.colours.coat.on(Pattern.GRAIN), look.colours.trim
    glow = look.colours.glow.lit(3.5)
    s.on("pelvis")
    s.box((0, 0, 1.42), (1.1, 0.72, 0.36), wood * 0.8)
    s.box((0, 0, 1.6), (1.18, 0.8, 0.07), brass)
    s.on("torso")
    s.box((0, 0, 2.25), (0.88, 0.6, 1.3), wood)
    s.box((0, 0, 2.88), (1.24, 0.78, 0.14), wood * 1.3)
    s.box((0, -0.3, 2.24), (0.58, 0.03, 1.02), brass)
    s.box(
        (0, -0.31, 2.24), (0.48, 0.03, 0.92), look.colours.glow.lit(0.5 * max(look.rank, 1)) * 0.25
    )
    with s.at(0, -0.34, 2.05, pitch=90):
        cog(s, 0.14, 8, brass)
        s.ball((0, 0, 0), (0.11, 0.11, 0.06), glow)
    s.on("head")
    s.box((0, 0, 3.42), (1.04, 0.68, 0.96), wood)
    s.box((0, 0, 3.92), (1.22, 0.8, 0.1), wood * 1.3)
    s.spike((0, -0.2, 3.95), (0, -0.2, 4.5), 0.13, brass)
    with s.at(0, -0.37, 3.42, pitch=90):
        _dial(s, 0.47, look.colours.skin.lit(0.25), brass, INK)
        # Stopped at twenty past eight, which is a frown.
        for x, y in ((-0.24, -0.16), (0.31, -0.2)):
            s.spike((0, -0.03, 0.04), (x, y, 0.04), 0.04, INK)
    with s.paired():
        with s.at(0.16, -0.41, 3.53, roll=-22):
            s.ball((0, 0, 0), (0.085, 0.02, 0.05), glow.lit(5))
            s.box((0, -0.01, 0.06), (0.24, 0.02, 0.045), INK)
        scroll = (0.6, -0.25, 3.94, 0.1), (0.42, -0.25, 4.08, 0.1), (0.24, -0.25, 4.26, 0.075)
        s.tube(scroll, wood * 1.3, 4, flat=True)
        s.ball((0.22, -0.25, 4.27), 0.11, brass)
        s.tube([(0.52, -0.36, 2.95, 0.045), (0.52, -0.36, 3.88, 0.045)], brass, 6)
        s.on("torso")
        s.tube([(0.13, -0.34, 2.34, 0.045), (0.13, -0.34, 2.62, 0.045)], brass, 6)
        s.on("arm")
        with s.at(0.7, 0, 2.75, roll=90):
            cog(s, 0.27, 10, brass)
        for x, top, middle, end, bones in (
            (0.72, 2.75, 2.1, 1.45, ("arm", "forearm", "hand")),
            (0.3, 1.35, 0.75, 0.15, ("thigh", "shin", "foot")),
        ):
            s.on(bones[0])
            s.ball((x, 0, top), 0.2, IRON)
            s.tube([(x, 0, middle, 0.07), (x, 0, top, 0.13)], wood, 6, flat=True)
            s.on(bones[1])
            s.ball((x, 0, middle), 0.13, brass)
            turned = (
                (end, 0.07),
                (end + 0.12, 0.15),
                (end + 0.2, 0.09),
                (middle - 0.16, 0.15),
                (middle, 0.06),
            )
            s.tube([(x, 0, z, r) for z, r in turned], wood, 6, flat=True)
            s.on(bones[2])
            s.ball((x, 0, end), 0.15, brass)
        for toe in (-1, 0, 1):
            s.spike((0.3, 0, 0.12), (0.3 + toe * 0.24, -0.46, 0), 0.13, brass)
        s.on("head")
    s.on("hand")
    with s.at(0.72, 0, 1.45, pitch=110):
        s.stack([(0, 0.03), (0.75, 0.03), (0.95, 0.03, 0.17), (1.5, 0)], IRON * 2, 6, flat=True)
    _fury(s, look.rank, brass, glow)


def _fury(s: Sculpt, phase: int, brass: Paint, glow: Paint) -> None:
    """Its works come loose in the second phase, and it burns in the third."""
    s.on("pelvis", Part.CIRCLING_BACK)
    for index in range(5 * (phase > 1)):
        with s.at(0, 0, 2.2 + index % 2 * 0.6, turn=index * 72), s.at(0, 1.45, 0, pitch=80):
            cog(s, 0.2, 8, brass.lit(1.2))
    s.on("head", Part.FLICKERING)
    for index in range(7 * (phase > 2)):
        x, y = 0.42 * cos(index * tau / 7), 0.24 * sin(index * tau / 7) + 0.08
        s.spike((x, y, 3.95), (x * 1.3, y + 0.1, 4.6 + index % 3 * 0.2), 0.2, glow)


def dummy(s: Sculpt, look: Look) -> None:
    sacking, red, straw = look.colours.coat.on(Pattern.NOISE), look.colours.trim, look.colours.hair
    s.on("ground")
    s.box((0, 0, 0.04), (0.7, 0.12, 0.08), TIMBER * 2)
    s.box((0, 0, 0.045), (0.12, 0.7, 0.09), TIMBER * 2)
    s.stack([(0, 0.05), (0.8, 0.05)], TIMBER * 2, 6, ["ground", "pelvis"])
    s.on("torso")
    s.stack([(0.58, 0.2), (0.76, 0.1)], straw, 8, ["pelvis"] * 2, flat=True)
    sack = (0.74, 0.1), (0.86, 0.21, 0.17), (1.15, 0.23, 0.18), (1.3, 0.14), (1.35, 0.05)
    s.stack(sack, sacking, 10, ["pelvis", "pelvis", "torso", "torso", "torso"])
    with s.at(0, -0.185, 1.04, pitch=90):
        for ring, r in enumerate((0.15, 0.1, 0.05)):
            s.stack(
                [(-0.03, r), (ring * 0.004, r), (ring * 0.004, 0)],
                look.colours.skin if ring % 2 else red,
                12,
                flat=True,
            )
    with s.paired():
        s.tube(
            [
                (0, 0, 1.2, 0.075),
                (0.36, 0, 1.2, 0.06),
                (0.4, 0, 1.2, 0.03),
                (0.54, 0, 1.2, 0.09),
                (0.5, 0, 1.2, 0),
            ],
            [sacking, sacking, red, straw, straw],
            6,
        )
        s.on("head")
        for roll in (-45, 45):
            with s.at(0.065, -0.148, 1.51, turn=20, roll=roll):
                s.box((0, 0, 0), (0.07, 0.014, 0.014), INK)
    s.ball((0, 0, 1.49), 0.16, sacking * 1.15)
    with s.at(0, 0.01, 1.57, roll=12):
        s.stack([(0, 0.175), (0.17, 0.13), (0.17, 0)], IRON * 4, 10, flat=True)
