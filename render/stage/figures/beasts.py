"""Bodies that go on all fours, or on none. `neck` carries the skull, and `head` is the jaw."""

from math import cos, sin, tau

from render.stage.figures.looks import Look
from render.stage.figures.sculpt import Binding, Part, Sculpt, circle
from render.stage.figures.skeleton import joints_of
from render.stage.paint import INK, LINEN, STEEL, Floats, Paint, Vector, paint

_MAW = paint("801828")


def _quadruped(hip: Vector, shoulder: Vector, ankle: float, **others: Vector) -> Floats:
    """All four legs are as long, so that one gait keeps every foot from sliding."""
    knee = (hip[2] + ankle) / 2
    return joints_of({
        "pelvis": (0, *hip[1:]), "torso": (0, 0, hip[2]), "thigh": hip, "arm": shoulder,
        "clavicle": (0, *shoulder[1:]), "shin": (*hip[:2], knee), "foot": (*hip[:2], ankle),
        "forearm": (*shoulder[:2], knee), "hand": (*shoulder[:2], ankle), **others,
    })  # fmt: skip


BEAST = _quadruped(
    (0.12, 0.36, 0.62), (0.11, -0.28, 0.62), 0.06,
    neck=(0, -0.42, 0.8), head=(0, -0.64, 0.82), cape=(0, 0.48, 0.72), hem=(0, 0.8, 0.74),
)  # fmt: skip
CRAWLER = _quadruped(
    (0.14, 0.08, 0.32), (0.14, -0.08, 0.32), 0, neck=(0, -0.2, 0.32), head=(0, -0.34, 0.28)
)
TOAD = _quadruped(
    (0.3, 0.2, 0.36), (0.26, -0.24, 0.36), 0.04, neck=(0, -0.05, 0.55), head=(0, -0.12, 0.56)
)
SERPENT = _quadruped((0, 0, 0.4), (0, 0, 0.4), 0, neck=(0, 0.04, 1.2), head=(0, -0.1, 1.26))


def beast(s: Sculpt, look: Look) -> None:
    fur, pale, glow = look.colours.coat, look.colours.trim, look.colours.glow.lit(3)
    trunk = (
        (0, 0.54, 0.7, 0), (0, 0.4, 0.68, 0.15, 0.15), (0, 0.14, 0.7, 0.11, 0.11),
        (0, -0.12, 0.66, 0.18, 0.22), (0, -0.34, 0.72, 0.2, 0.25), (0, -0.58, 0.88, 0.11, 0.12),
    )  # fmt: skip
    s.tube(trunk, fur, 8, ["pelvis"] * 3 + ["torso"] * 2 + ["neck"], flat=True)
    tail = (0, 0.46, 0.72, 0.04), (0, 0.7, 0.72, 0.09), (0, 0.92, 0.78, 0.075), (0, 1.16, 0.94, 0)
    s.tube(tail, [fur, fur, fur, glow], 6, ["pelvis", "cape", "hem", "hem"], flat=True)
    s.on("torso")
    s.spike((0, -0.42, 0.68), (0, -0.5, 0.36), 0.16, pale)
    for ray in range(9):
        x, z = sin((ray - 4) * 0.56), cos((ray - 4) * 0.56)
        s.spike(
            (x * 0.12, -0.42, 0.77 + z * 0.14), (x * 0.36, -0.16, 0.8 + z * 0.38), 0.1, fur * 1.7
        )
    for index in range(4):
        s.on("torso" if index < 2 else "pelvis")
        y, z = -0.08 + index * 0.15, 0.84 - min(index, 2) * 0.025
        s.spike((0, y, z - 0.04), (0, y + 0.08, z + 0.17 - index * 0.025), 0.035, glow)
    s.on("neck")
    skull = (0, -0.5, 0.9, 0.06), (0, -0.63, 0.91, 0.145, 0.125), (0, -0.76, 0.88, 0.08, 0.065)
    s.tube(
        [*skull, (0, -0.95, 0.86, 0.045, 0.035), (0, -0.97, 0.86, 0)],
        [fur, fur, fur, pale, INK],
        6,
        flat=True,
    )
    with s.paired():
        s.spike((0.08, -0.59, 0.98), (0.14, -0.53, 1.2), 0.065, fur)
        s.ball((0.08, -0.725, 0.935), (0.03, 0.04, 0.022), glow.lit(6))
        s.spike((0.035, -0.9, 0.84), (0.035, -0.9, 0.77), 0.016, LINEN)
        s.on("torso")
        for mark in range(3):
            s.box(
                (0.17 - mark * 0.017, -0.16 + mark * 0.07, 0.68),
                (0.03, 0.022, 0.17 - mark * 0.03),
                glow,
            )
        for x, y, bend, upper, lower, paw in (
            (0.13, 0.36, 0.09, "thigh", "shin", "foot"),
            (0.125, -0.28, 0.01, "arm", "forearm", "hand"),
        ):
            leg = (
                (x, y, 0.04, 0.034),
                (x, y + bend, 0.24, 0.036),
                (x, y, 0.38, 0.055),
                (x, y, 0.62, 0.075, 0.12),
            )
            s.tube(
                [*leg, (x - 0.04, y, 0.76, 0.03)],
                [pale, fur, fur, fur, fur],
                6,
                [paw, lower, upper, upper, upper],
                True,
            )
            s.on(paw)
            s.ball((x, y - 0.035, 0.04), (0.055, 0.09, 0.045), pale, flat=True)
    s.on("head")
    s.tube(
        [(0, -0.6, 0.81, 0.085, 0.05), (0, -0.9, 0.8, 0.036, 0.022), (0, -0.92, 0.8, 0)],
        pale,
        6,
        flat=True,
    )
    s.box((0, -0.76, 0.832), (0.06, 0.22, 0.012), _MAW.lit(0.6))


def cog(s: Sculpt, r: float, teeth: int, metal: Paint) -> None:
    """Level, about the origin."""
    s.hoop(r, r * 0.12, metal, teeth)
    for x, y in (circle(teeth) * r).tolist() if s.fine else ():
        s.spike((x, y, 0), (x * 1.34, y * 1.34, 0), r * 0.16, metal)


def crawler(s: Sculpt, look: Look) -> None:
    brass, iron, glow = look.colours.coat, look.colours.trim, look.colours.glow.lit(4)
    s.on("pelvis")
    shell = (0.2, 0), (0.24, 0.2), (0.33, 0.27), (0.37, 0.275), (0.46, 0.2), (0.47, 0.16), (0.5, 0)
    s.stack(shell, [iron, iron, brass * 0.6, brass, brass, LINEN, LINEN], 12, flat=True)
    with s.at(0, 0, 0.345):
        cog(s, 0.26, 12, brass * 0.7)
    s.on("pelvis", Part.CIRCLING)
    s.stack([(0.48, 0.022), (0.66, 0.022)], STEEL, 6)
    with s.paired(), s.at(0.085, 0, 0.68, pitch=90):
        s.hoop(0.065, 0.022, brass * 1.3, 8)
    s.on("neck")
    s.ball((0, -0.3, 0.33), (0.125, 0.11, 0.09), iron, flat=True)
    with s.paired():
        s.ball((0.055, -0.385, 0.36), 0.038, glow)
        s.ball((0.105, -0.34, 0.385), 0.02, glow)
        s.on("head")
        s.tube(
            [(0.07, -0.35, 0.28, 0.03), (0.11, -0.47, 0.27, 0.028), (0.02, -0.57, 0.25, 0)],
            STEEL,
            4,
            flat=True,
        )
        # The middle leg steps with the far side's front one, as an insect's does.
        for y, upper, lower in (
            (-1, "arm", "forearm"),
            (0, "right arm", "right arm"),
            (1, "thigh", "shin"),
        ):
            hip, knee = (0.2, y * 0.1, 0.3), (0.42 - abs(y) * 0.05, y * 0.22, 0.47)
            s.on(upper if y else {upper: 0.5, "pelvis": 0.5})
            s.tube([(*hip, 0.022), (*knee, 0.026)], iron, 4)
            s.ball(knee, 0.042, brass)
            tip = 0.56 - abs(y) * 0.1, y * 0.34, 0
            s.tube(
                [(*knee, 0.04), (*tip, 0.004)],
                [brass, STEEL],
                4,
                [upper, lower] if y else None,
                True,
            )


def toad(s: Sculpt, look: Look) -> None:
    hide, bronze, belly = look.colours.coat, look.colours.trim, look.colours.skin
    glow = look.colours.glow.lit(2)
    s.on("pelvis")
    rump = (
        (0.1, 0, 0, 0.1),
        (0.16, 0.3, 0.34, 0.1),
        (0.36, 0.42, 0.45, 0.07),
        (0.58, 0.37, 0.38, 0.03),
    )
    s.stack(
        [*rump, (0.74, 0.2, 0.2, 0), (0.77, 0)],
        [belly, belly, hide, hide, hide * 0.7, hide * 0.6],
        12,
    )
    for wart in range(9):
        x, y, out = cos(wart * 2.4), abs(sin(wart * 2.4)), 0.12 + wart * 0.032
        s.ball(
            (x * out, y * out + 0.07, 0.78 - out * out * 2.1),
            0.04 + wart % 3 * 0.012,
            glow if wart % 2 else bronze,
        )
    s.on("neck")
    brow = (
        (0.57, 0, 0, -0.26),
        (0.57, 0.35, 0.32, -0.26),
        (0.66, 0.33, 0.29, -0.24),
        (0.77, 0.2, 0.19, -0.19),
    )
    s.stack([*brow, (0.8, 0, 0, -0.16)], [_MAW, hide * 0.5, hide, hide, hide], 12)
    with s.paired():
        s.ball((0.19, -0.29, 0.79), 0.115, hide * 0.8)
        s.ball((0.205, -0.345, 0.8), 0.078, glow)
        s.box((0.215, -0.415, 0.8), (0.085, 0.02, 0.028), INK)
        s.on("thigh")
        s.ball((0.4, 0.17, 0.27), (0.15, 0.25, 0.19), hide * 0.8)
        s.tube([(0.44, 0.2, 0.03, 0.05), (0.44, 0.3, 0.2, 0.07)], hide, 6, ["foot", "shin"])
        s.tube(
            [(0.29, -0.26, 0.03, 0.05), (0.35, -0.22, 0.2, 0.065), (0.28, -0.2, 0.44, 0.09)],
            hide,
            6,
            ["hand", "forearm", "torso"],
        )
        for bone, x, y in (("foot", 0.44, 0.2), ("hand", 0.29, -0.26)):
            s.on(bone)
            for toe in (-1, 0, 1):
                s.spike((x, y, 0.04), (x + toe * 0.11, y - 0.2, 0.01), 0.05, belly)
    s.on("head")
    chin = (
        (0.42, 0, 0, -0.24),
        (0.46, 0.26, 0.24, -0.26),
        (0.555, 0.36, 0.33, -0.26),
        (0.56, 0.3, 0.27, -0.26),
    )
    s.stack([*chin, (0.53, 0, 0, -0.26)], [belly, belly, belly * 0.8, _MAW, glow], 12)
    with s.at(0, -0.43, 0.17, pitch=-10):
        s.stack(
            [(0.06, 0), (0, 0.19), (0.04, 0.18), (0.1, 0.135), (0.26, 0.11), (0.32, 0)],
            [INK, *[bronze] * 5],
        )
        s.ball((0, 0, 0), 0.05, glow)


def serpent(s: Sculpt, look: Look) -> None:
    scales, gold, belly = look.colours.coat, look.colours.trim, look.colours.skin
    glow = look.colours.glow.lit(3.5)
    s.on("ground")
    s.stack([(0, 0.42), (0.12, 0.3), (0.1, 0.22), (0.04, 0)], [INK, INK, glow, glow], 8, flat=True)
    path = (
        (0, 0, 0.18),
        (-0.1, 0.3, 0.17),
        (-0.02, 0.6, 0.15),
        (0.14, 0.88, 0.135),
        (0.12, 1.14, 0.125),
        (-0.04, 1.32, 0.11),
    )
    bones: list[Binding] = [
        "ground",
        {"ground": 0.6, "pelvis": 0.4},
        "pelvis",
        "torso",
        "torso",
        "neck",
    ]
    s.tube([(0, *ring) for ring in path], scales, 8, bones, flat=True)
    s.tube(
        [(0, y - r * 0.45, z, r * 0.72) for y, z, r in path[:-1]], belly, 6, bones[:-1], flat=True
    )
    for (y, z, r), bone in zip(path[1:], bones[1:], strict=True):
        s.on(bone)
        s.spike((0, y + r * 0.7, z), (0, y + r + 0.17, z + 0.14), 0.06, gold)
    skull = (
        (0, 0.06, 1.34, 0),
        (0, -0.1, 1.36, 0.17, 0.125),
        (0, -0.28, 1.33, 0.12, 0.075),
        (0, -0.48, 1.31, 0.075, 0.05),
    )
    s.tube([*skull, (0, -0.51, 1.3, 0)], scales, 6, flat=True)
    with s.paired():
        s.ball((0.115, -0.22, 1.39), (0.034, 0.05, 0.026), glow.lit(6))
        s.spike((0.05, -0.43, 1.28), (0.05, -0.42, 1.18), 0.02, LINEN)
        for ray in range(3):
            x, z = sin((ray + 0.5) * tau / 9), cos((ray + 0.5) * tau / 9)
            s.spike((x * 0.1, -0.04, 1.35 + z * 0.07), (x * 0.38, 0.2, 1.35 + z * 0.34), 0.06, gold)
    s.on("head")
    s.tube(
        [(0, -0.04, 1.24, 0.12, 0.06), (0, -0.43, 1.22, 0.06, 0.03), (0, -0.46, 1.22, 0)],
        belly,
        6,
        flat=True,
    )
    s.ball((0, -0.22, 1.265), (0.07, 0.14, 0.03), glow)
