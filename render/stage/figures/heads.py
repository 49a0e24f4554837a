"""A person's head, face, hair and hat. The origin is the middle of the head."""

import numpy as np

from render.stage.figures.looks import Look
from render.stage.figures.sculpt import Part, Sculpt, circle
from render.stage.paint import BRASS, INK, LINEN, STEEL, Floats, Paint, paint

_WIDE, _DEEP = 0.182, 0.174
_HEIGHTS = (-0.182, -0.165, -0.12, -0.06, 0.01, 0.09, 0.155, 0.187)
_GIRTHS = (0, 0.42, 0.78, 0.97, 1, 0.92, 0.58, 0)
_LIPS, _WHITE = paint("8a3030"), paint("ffffff")
_HAIRLINES = {
    "long": (66, 200, 215),
    "bob": (72, 138, 142),
    "bun": (54, 98, 128),
    "braid": (60, 104, 132),
    "ponytail": (68, 98, 126),
}
"""How far hair comes down from the crown, in degrees: at the brow, the ears and the nape."""


def build_head(s: Sculpt, look: Look) -> None:
    skin, extras = look.colours.skin, look.extras
    s.on("head")
    rings = [(z, r * _WIDE, r * _DEEP) for z, r in zip(_HEIGHTS, _GIRTHS, strict=True)]
    s.stack(rings if s.fine else rings[::2] + rings[-1:], skin, 14)
    _face(s, look)
    s.on("head")
    with s.paired():
        s.ball((0.18, 0.01, -0.03), (0.022, 0.026, 0.034), skin * 0.9)
        if "moustache" in extras:
            whisker = (0, -0.178, -0.075, 0.012), (0.04, -0.175, -0.088, 0.022)
            s.tube(
                [*whisker, (0.085, -0.155, -0.085, 0.013), (0.115, -0.14, -0.06, 0)],
                look.colours.hair,
                5,
            )
        if "glasses" in extras and s.fine:
            with s.at(0.072, -0.183, -0.012, turn=12, pitch=90):
                s.hoop(0.056, 0.008, BRASS.lit(0.1), 10)
            s.box((0.01, -0.193, 0), (0.022, 0.008, 0.008), BRASS)
    if "beard" in extras:
        beard = (-0.3, 0, 0, -0.13), (-0.23, 0.08, 0.05, -0.11), (-0.16, 0.145, 0.11, -0.065)
        s.stack(
            [*beard, (-0.115, 0.17, 0.125, -0.04), (-0.04, 0.185, 0.06, -0.01)], look.colours.hair
        )
    _hair(s, look)
    with s.at(0, 0.022, 0.095, pitch=-13, roll=3):
        _hat(s, look)


def _on_face(x: Floats, z: Floats, lift: float) -> Floats:
    girth = np.interp(z, _HEIGHTS, _GIRTHS)
    y = -_DEEP * np.sqrt(np.maximum(girth**2 - (x / _WIDE) ** 2, 0)) - lift * 0.0016
    return np.stack([x, y, z], axis=-1)


def _spot(s: Sculpt, x: float, z: float, w: float, h: float, colour: Paint, lift: float) -> None:
    across, up = circle(8).T
    s.plate(_on_face(x + across * w, z + up * h, lift), colour)


def _line(s: Sculpt, x: float, z: float, w: float, arch: float, thick: float, ink: Paint) -> None:
    along = np.linspace(-1, 1, 5)
    swell = np.array([[-0.5], [0.5]]) * thick * (1 - 0.6 * along**2)
    points = _on_face(np.tile(x + along * w, (2, 1)), z + arch * (1 - along**2) + swell, 5)
    s.sheet(points, ink, closed=False)


def _face(s: Sculpt, look: Look) -> None:
    skin, hair, iris = look.colours.skin, look.colours.hair, look.colours.eyes
    if not s.fine:
        with s.paired():
            _spot(s, 0.07, -0.015, 0.024, 0.034, INK, 0)
        return
    tall = {"female": 0.042, "male": 0.034}.get(look.body, 0.04)
    s.ball(
        (0, -0.174, -0.052), (0.026, 0.028, 0.024) if look.body == "male" else 0.018, skin * 0.88
    )
    blush = Paint(skin.r * 1.1, skin.g * 0.7, skin.b * 0.85)
    with s.paired():
        _spot(s, 0.108, -0.072, 0.028, 0.018, blush, 0.5)
        _line(
            s,
            0.074,
            tall + 0.016,
            0.036,
            0.009,
            0.019 if look.body == "male" else 0.011,
            hair * 0.6,
        )
        for x, z in ((0.05, -0.062), (0.078, -0.072), (0.1, -0.06)) * ("freckles" in look.extras):
            _spot(s, x, z, 0.006, 0.006, skin * 0.4, 2)
        s.on("head", Part.EYES_OPEN)
        _spot(s, 0.073, -0.014, 0.036, tall, LINEN.lit(0.2), 1)
        _spot(s, 0.068, -0.014, 0.026, tall * 0.92, iris.lit(0.15), 2)
        _spot(s, 0.068, -0.01, 0.016, tall * 0.62, INK, 3)
        _spot(s, 0.077, 0.003, 0.009, 0.01, _WHITE.lit(0.7), 4)
        _line(s, 0.075, tall - 0.036, 0.041, 0.022, 0.016 if look.body == "female" else 0.01, INK)
        s.on("head", Part.EYES_SHUT)
        _line(s, 0.073, -0.016, 0.036, -0.012, 0.011, INK)
    s.on("head", Part.MOUTH_SHUT)
    _line(s, 0, -0.096, 0.032, -0.011, 0.009, _LIPS * 0.6)
    s.on("head", Part.MOUTH_OPEN)
    _spot(s, 0, -0.106, 0.024, 0.018, _LIPS * 0.5, 3)


def _hair(s: Sculpt, look: Look) -> None:
    hair, bare = look.colours.hair, look.hat == "none"
    if look.hair == "bald":
        with s.paired():
            s.ball((0.15, 0.06, 0.025), (0.06, 0.09, 0.06), hair)
        s.ball((0, 0.13, -0.01), (0.14, 0.065, 0.07), hair)
        return
    _mane(s, hair, _HAIRLINES.get(look.hair, (66, 96, 130)), 1.16 if bare else 1.1)
    if look.hat == "hood":
        return
    if look.hair == "bun":
        s.ball((0, 0.11, 0.22) if bare else (0, 0.22, -0.06), 0.09, hair * 1.15)
    elif look.hair == "ponytail":
        tail = (0, 0.17, 0.1, 0.035), (0, 0.27, 0.13, 0.065), (0, 0.33, -0.02, 0.07)
        s.tube([*tail, (0, 0.3, -0.17, 0.04), (0, 0.33, -0.28, 0)], hair, 6)
        s.ball((0, 0.205, 0.11), (0.08, 0.03, 0.05), look.colours.trim)
    elif look.hair == "braid":
        for knot in range(6):
            s.on({"head": 1 - knot / 5, "torso": knot / 5})
            at = (
                0.15 - 0.008 * knot + 0.01 * (-1) ** knot,
                0.03 - 0.085 * knot**0.5,
                -0.12 - 0.065 * knot,
            )
            s.ball(
                at,
                0.052 - 0.003 * knot,
                hair * (1 - 0.2 * (knot % 2)) if knot < 5 else look.colours.trim,
            )
        s.on("head")
    elif look.hair in ("curls", "spiky"):
        for tuft in range(0 if bare else 9, 18):
            up, around = 1 - (tuft + 0.5) / 16, tuft * 2.4
            out = np.sqrt(1 - up * up)
            x, y, z = float(out * np.cos(around)), float(out * np.sin(around)), up
            if y < -0.45 and z < 0.55:
                continue
            shade = hair * (0.85 + 0.15 * (tuft % 3))
            if look.hair == "curls":
                s.ball((x * 0.185, y * 0.175 + 0.02, z * 0.19), 0.075, shade)
            else:
                tip = x * 0.26, y * 0.25 + 0.06, z * 0.29 - 0.04 * (not bare)
                s.spike((x * 0.16, y * 0.15, z * 0.16), tip, 0.075, shade)


def _mane(s: Sculpt, hair: Paint, line: tuple[int, int, int], size: float, ragged: int = 1) -> None:
    """A shell over the skull, which hangs straight below its widest. Every other rib is a lock."""
    around = circle(s.sides(24))
    bearing = np.degrees(np.arccos(-around[:, 1]))
    lock = np.arange(len(around)) % 2 * ragged * s.fine
    ends = np.interp(bearing, (0, 48, 76, 130), (line[0], line[0] + 3, *line[1:])) + lock * 13 - 6
    shares = np.array((1, 0.8, 0.6, 0.4, 0.2, 0) if s.fine else (1, 0.65, 0.33, 0))[:, None]
    down = np.radians(ends * shares ** np.where(ends > 110, 1.35, 1))
    below = np.maximum(down - np.pi / 2, 0)
    out = np.sin(np.minimum(down, np.pi / 2)) * (1 + 0.05 * lock) * size
    out *= 1 - below * np.where(ends > 150, 0.04, 0.2) - 0.05 * (shares == 1)
    up = (np.cos(np.minimum(down, np.pi / 2)) - below) * 0.18 * size + 0.012
    points = np.stack([around[:, 0] * out * _WIDE, around[:, 1] * out * _DEEP + 0.008, up], axis=-1)
    sheen = 1 + 0.55 * np.exp(-((down - 0.75) ** 2) * 9) - 0.2 * np.minimum(below, 1)
    s.sheet(
        points,
        hair,
        shade=sheen * (0.72 + 0.38 * lock),
        lining=hair * 0.45 if line[1] > 110 else None,
    )


def _hat(s: Sculpt, look: Look) -> None:
    cloth, band = look.hat_dye or look.colours.coat, look.colours.trim

    def brim(r: float, curl: float, colour: Paint) -> None:
        rings = (0, 0.17), (curl, r), (curl + 0.016, r), (0.03, 0.19)
        s.stack(rings, [colour * 0.55, colour * 0.8, colour, colour], 14)

    match look.hat:
        case "wizard":
            brim(0.35, -0.02, cloth)
            s.stack([(0.02, 0.208), (0.085, 0.188)], band, 12)
            cone = (0, 0, 0.07, 0.188), (0, 0.01, 0.2, 0.135), (0.01, 0.05, 0.33, 0.085)
            s.tube([*cone, (0.04, 0.14, 0.41, 0.048), (0.08, 0.26, 0.38, 0)], cloth, 12)
            s.ball((0.085, 0.27, 0.355), 0.03, band.lit(0.5))
            with s.at(0, -0.2, 0.058, pitch=74):
                s.stack(
                    [(0, 0.052), (0.014, 0.046), (0.015, 0.036), (0.015, 0)],
                    [BRASS, BRASS, LINEN, LINEN],
                )
        case "top":
            brim(0.28, 0.025, cloth * 0.7)
            s.stack([(0.02, 0.2), (0.1, 0.19)], band, 12)
            s.stack([(0.09, 0.186), (0.33, 0.215), (0.345, 0.2), (0.345, 0)], cloth * 0.7, 12)
        case "brim":
            straw = look.hat_dye or band
            brim(0.36, 0.015, straw)
            s.stack([(0.02, 0.21), (0.07, 0.2)], look.colours.coat * 0.7, 12)
            s.stack([(0.06, 0.196), (0.15, 0.17), (0.185, 0.1), (0.18, 0)], straw, 12)
            plume = (
                (0.19, -0.04, 0.05, 0.01),
                (0.23, 0.06, 0.17, 0.012, 0.04),
                (0.22, 0.22, 0.25, 0),
            )
            s.tube(plume, LINEN, 4)
        case "cap":
            s.stack(
                [(-0.01, 0.2), (0.06, 0.235, 0.245, -0.02), (0.125, 0.17), (0.15, 0)],
                cloth * 0.8,
                12,
            )
            s.ball((0, -0.19, 0.005), (0.15, 0.12, 0.018), cloth * 0.5)
            s.ball((0, 0, 0.15), 0.025, band)
        case "helmet":
            metal = look.hat_dye or STEEL
            brim(0.28, -0.035, metal)
            s.stack([(0.02, 0.205), (0.11, 0.18), (0.18, 0.1), (0.205, 0)], metal, 12)
            s.ball((0, 0.04, 0.22), (0.035, 0.18, 0.1), look.colours.coat)
        case "hood" | "bonnet":
            hood = look.hat == "hood"
            with s.at(0, 0, -0.085, pitch=13):
                _mane(
                    s,
                    cloth * 1.3 if hood else band,
                    (62, 150, 160) if hood else (56, 120, 124),
                    1.28,
                    0,
                )
            if hood:
                s.spike((0, 0.16, 0.02), (0, 0.36, -0.1), 0.12, cloth)
            else:
                s.ball((0, -0.1, -0.295), (0.07, 0.03, 0.035), band)
        case "chef":
            s.stack([(0, 0.2), (0.11, 0.19), (0.16, 0.25), (0.26, 0.23), (0.3, 0)], LINEN, 12)
        case "crown":
            gold = look.hat_dye or BRASS
            s.stack([(0.02, 0.2), (0.08, 0.21), (0.02, 0.18)], gold, 12)
            for x, y in (circle(6) * 0.19).tolist():
                s.spike((x, y, 0.06), (x * 1.15, y * 1.15, 0.2), 0.045, gold)
