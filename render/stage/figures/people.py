"""A person's body and clothes."""

import numpy as np

from render.stage.figures.heads import build_head
from render.stage.figures.looks import Look
from render.stage.figures.sculpt import Binding, Sculpt, circle
from render.stage.figures.skeleton import BONES, joints_of
from render.stage.paint import BRASS, LINEN, Floats, Paint, paint

JOINTS = joints_of({
    "pelvis": (0, 0, 0.77), "torso": (0, 0, 0.9), "neck": (0, 0, 1.27), "head": (0, 0, 1.34),
    "thigh": (0.09, 0, 0.77), "shin": (0.09, 0, 0.43), "foot": (0.09, 0, 0.09),
    "clavicle": (0.03, 0, 1.21), "arm": (0.195, 0, 1.2), "forearm": (0.195, 0, 0.96),
    "hand": (0.195, 0, 0.71), "cape": (0, 0.11, 1.24), "hem": (0, 0.2, 0.82),
})  # fmt: skip
_BUILDS = {
    "female": (0.165, 0.12, 0.152, 0.128, 0.168),
    "male": (0.16, 0.152, 0.182, 0.128, 0.195),
    "neutral": (0.158, 0.136, 0.166, 0.12, 0.18),
}
"""Radii: the hips, the waist, the chest across and deep, and the shoulders."""
_HEMS = {"tunic": (0.6, 0.215), "coat": (0.42, 0.26), "dress": (0.24, 0.32), "robe": (0.16, 0.28)}
_HEMS["apron"] = (0.34, 0.26)
"""By cut, the height and the half width of the skirt's edge."""
_LEATHER = paint("5a3824")


def _between(first: str, second: str) -> Binding:
    return {first: 0.5, second: 0.5}


def build_person(s: Sculpt, look: Look) -> None:
    _trunk(s, look)
    if look.cut in _HEMS:
        _skirt(s, look)
    with s.paired():
        _arm(s, look)
        _leg(s, look)
    with s.at(0, -0.005, 1.51):
        build_head(s, look)
    _trappings(s, look)
    if "cape" in look.extras:
        cape(s, look.colours.cape, look.colours.trim)


def _trunk(s: Sculpt, look: Look) -> None:
    coat, trim, skin, *_ = look.colours
    hips, waist, chest, deep, shoulders = _BUILDS[look.body]
    s.on("pelvis")
    s.stack([(0.68, 0.08, 0.05), (0.76, hips, 0.11), (0.88, waist, 0.105)], look.colours.legs)
    rings = (
        (0.84, waist + 0.012, 0.112), (0.94, waist, 0.106), (1.09, chest, deep, -0.008),
        (1.2, shoulders, 0.105), (1.265, 0.1, 0.075), (1.28, 0.05),
    )  # fmt: skip
    bones = ["pelvis", _between("pelvis", "torso"), *["torso"] * 4]
    s.stack(rings, [coat * 0.75, coat * 0.85, coat, coat * 1.1, coat, coat], 12, bones)
    sash = trim if look.cut in ("dress", "robe", "apron") else _LEATHER
    s.stack([(0.86, waist + 0.024, 0.124), (0.92, waist + 0.014, 0.118), (0.925, 0.1)], sash, 12)
    if sash is _LEATHER:
        s.box((0, -0.123, 0.89), (0.062, 0.016, 0.062), BRASS)
    elif s.fine:
        with s.paired():
            s.ball((0.05, 0.135, 0.9), (0.055, 0.022, 0.036), trim)
    s.on("neck")
    s.stack([(1.26, 0.055), (1.38, 0.052)], skin * 0.7, 6)
    s.on("torso")
    caped = "cape" in look.extras
    if not caped:
        s.stack([(1.235, 0.135, 0.112), (1.28, 0.085), (1.315, 0.08), (1.29, 0.05)], trim)
    front = -deep - 0.012
    if look.cut == "apron":
        bib = (0.92, 0.095, -0.118), (1.09, 0.085, front), (1.17, 0.07, -0.122)
        s.sheet(
            np.array([[(-w, y + 0.014, z), (0, y, z), (w, y + 0.014, z)] for z, w, y in bib]),
            trim,
            closed=False,
        )
        return
    if look.cut in ("coat", "vest") and not caped:
        shirt = (0, front, 1.07), (0.062, -0.114, 1.225), (-0.062, -0.114, 1.225)
        s.plate(shirt, LINEN)
        with s.paired():
            s.tube([(0, front, 1.06, 0.008), (0.075, -0.108, 1.23, 0.026, 0.012)], trim, 4)
    for z, y in ((0.97, -0.115), (1.035, front + 0.009)):
        s.ball((0, y, z), 0.017, trim)


def _draped(points: Floats) -> Floats:
    """Weights by which cloth hangs from the hips and is carried by the legs inside it."""
    x, z = points[..., 0], points[..., 2]
    carried, left = np.clip((0.86 - z) / 0.3, 0, 0.92), np.clip(0.5 + x * 4.5, 0, 1)
    below_knee = np.clip((0.44 - z) / 0.3, 0, 0.55)
    carried = np.where(below_knee > 0, 1, carried)
    weights = np.zeros((*x.shape, len(BONES)))
    weights[..., BONES["pelvis"]] = 1 - carried
    for side, share in (("", left), ("right ", 1 - left)):
        weights[..., BONES[f"{side}thigh"]] = carried * share * (1 - below_knee)
        weights[..., BONES[f"{side}shin"]] = carried * share * below_knee
    return weights


def _skirt(s: Sculpt, look: Look) -> None:
    coat, trim, *_ = look.colours
    (hem, flare), (hips, waist, *_) = _HEMS[look.cut], _BUILDS[look.body]
    parted, count = look.cut == "coat", s.sides(20)
    angles = np.linspace(0.3, 2 * np.pi - 0.3, count + 1) - np.pi / 2
    around = np.stack([np.cos(angles), np.sin(angles)], axis=1) if parted else circle(count)
    heights = np.array([hem, hem + 0.045, hem + 0.05, (hem + 0.78) / 2, 0.78, 0.88])
    paints = [trim, trim, coat, coat, coat * 0.9, coat * 0.7]
    if not s.fine:
        heights, paints = heights[[0, 3, 4, 5]], paints[2:]
    wide = np.interp(heights, (hem, 0.78, 0.88), (flare, hips + 0.028, waist + 0.012))[:, None]
    pleat = (np.arange(len(around)) % 2 - 0.5) * s.fine * (0.88 - heights[:, None]) / (0.88 - hem)

    def cloth(ways: Floats, out: Floats, levels: Floats) -> Floats:
        x, y = ways[:, 0] * out, ways[:, 1] * out * 0.82
        return np.stack([x, y, np.broadcast_to(levels[:, None], x.shape)], axis=-1)

    points = cloth(around, wide * (1 + 0.09 * pleat), heights)
    lining = coat * 0.35 if s.fine else None
    s.sheet(points, paints, _draped(points), 1 + 0.36 * pleat, not parted, lining=lining)
    if look.cut == "apron":
        bib = cloth(circle(20)[[-3, -1, 0, 1, 3]], wide[-4:] + 0.024, heights[-4:])
        s.sheet(bib, trim, _draped(bib), closed=False)


def _arm(s: Sculpt, look: Look) -> None:
    coat, trim, skin, *_ = look.colours
    sleeve, x = LINEN if look.cut == "vest" else coat, 0.195
    puff, cuff = {"dress": (0.08, 0.05), "robe": (0.066, 0.095), "coat": (0.068, 0.066)}.get(
        look.cut, (0.066, 0.054)
    )
    lower, edge = (skin, skin) if look.cut == "apron" else (sleeve, trim)
    cuff = 0.04 if look.cut == "apron" else cuff
    rings: list[tuple[float, float, Paint, Binding]] = [
        (0.765, 0.03, edge * 0.4, "forearm"),
        (0.76, cuff, edge, "forearm"),
        (0.81, cuff, edge, "forearm"),
        (0.815, cuff * 0.86, lower, "forearm"),
        (0.95, 0.052, lower * 0.9, _between("arm", "forearm")),
        (1.0, 0.058, sleeve, "arm"),
        (1.17, puff, sleeve * 1.1, "arm"),
        (1.235, puff * 0.75, sleeve * 1.1, _between("arm", "clavicle")),
        (1.255, 0, sleeve, "clavicle"),
    ]
    _limb(s, x, rings if s.fine else [rings[at] for at in (1, 4, 6, 8)])
    s.on("hand")
    s.ball((x, 0, 0.715), (0.047, 0.052, 0.056), skin)
    s.ball((x - 0.03, -0.035, 0.735), 0.024, skin)
    if look.armour:
        s.on("arm")
        with s.at(x + 0.012, 0, 1.17, roll=22):
            s.stack(
                [(-0.03, 0.105), (0.04, 0.095), (0.095, 0.05), (0.105, 0)],
                look.armour,
                8,
                flat=True,
            )


def _leg(s: Sculpt, look: Look) -> None:
    legs, boots = look.colours.legs, look.colours.boots
    rings: list[tuple[float, float, Paint, Binding]] = [
        (0.05, 0.056, boots, "foot"),
        (0.13, 0.052, boots, "shin"),
        (0.26, 0.064, boots, "shin"),
        (0.265, 0.076, boots * 1.6, "shin"),
        (0.33, 0.08, boots * 1.6, "shin"),
        (0.325, 0.058, legs * 0.6, "shin"),
        (0.43, 0.068, legs, _between("thigh", "shin")),
        (0.52, 0.076, legs, "thigh"),
        (0.8, 0.085, legs * 0.8, "thigh"),
    ]
    _limb(s, 0.09, rings if s.fine else [rings[at] for at in (0, 4, 6, 8)])
    s.on("foot")
    with s.at(0.09, 0, 0):
        shoe = (0, 0.064, 0.118, -0.042), (0.022, 0.068, 0.124, -0.042), (0.075, 0.06, 0.105, -0.04)
        s.stack([(0, 0), *shoe, (0.12, 0.045, 0.05)], [boots * 0.3] * 2 + [boots] * 3, 8)


def _limb(s: Sculpt, x: float, rings: list[tuple[float, float, Paint, Binding]]) -> None:
    heights, radii, paints, bones = zip(*rings, strict=True)
    with s.at(x, 0, 0):
        s.stack(list(zip(heights, radii, strict=True)), paints, 8, bones)


def cape(s: Sculpt, cloth: Paint, edge: Paint) -> None:
    rows = np.array([
        (0.36, 0.33, 0.17, 0.13), (0.4, 0.325, 0.168, 0.13), (0.405, 0.325, 0.168, 0.13),
        (0.82, 0.27, 0.14, 0.09), (1.12, 0.22, 0.12, 0.05), (1.25, 0.19, 0.12, 0.01),
    ])  # fmt: skip
    z, wide, deep, back = rows.T[..., None]
    angles = np.linspace(0.25, np.pi - 0.25, s.sides(12) + 1)
    fold = (np.arange(len(angles)) % 2 - 0.5) * (1.25 - z)
    y = back + np.sin(angles) * deep + 0.06 * fold
    points = np.stack([np.cos(angles) * wide, y, z - 0.05 * np.sin(angles) * (z < 0.5)], axis=-1)
    bones = ["hem", "hem", "hem", _between("cape", "hem"), "cape", "torso"]
    s.sheet(points, [edge, edge, *[cloth] * 4], bones, 1 + 0.55 * fold, False, lining=cloth * 0.5)
    s.on("torso")
    mantle = (1.13, 0.29, 0.16, 0.005), (1.255, 0.245, 0.135, 0.005), (1.3, 0.11), (1.34, 0.115)
    s.stack([*mantle, (1.3, 0.06)], [cloth * 0.8, cloth, cloth, cloth * 1.2, cloth * 0.4], 12)
    s.ball((0, -0.128, 1.255), 0.03, BRASS.lit(0.2))


def _trappings(s: Sculpt, look: Look) -> None:
    trim, (hips, waist, chest, deep, _) = look.colours.trim, _BUILDS[look.body]
    s.on("torso")
    if "scarf" in look.extras:
        with s.at(0, -0.005, 1.295, pitch=8):
            s.hoop(0.095, 0.052, trim, 10)
        end = (
            (0.085, -0.15, 1, 0.05, 0.012),
            (0.07, -0.15, 1.15, 0.048, 0.014),
            (0.05, -0.11, 1.28, 0.04, 0.02),
        )
        s.tube(end, trim * 0.85, 4)
    if look.armour:
        plate = (0.92, waist + 0.02, 0.125), (1.08, chest + 0.022, deep + 0.034, -0.012)
        s.stack([*plate, (1.2, chest + 0.02, 0.13), (1.27, 0.1)], look.armour, 8, flat=True)
        s.ball((0, -deep - 0.04, 1.09), (0.04, 0.014, 0.04), BRASS)
    if look.pack:
        s.on({"torso": 0.5, "cape": 0.5} if "cape" in look.extras else "torso")
        sack = (0.84, 0, 0, 0.28), (0.85, 0.16, 0.1, 0.28), (1.1, 0.18, 0.12, 0.27)
        s.stack([*sack, (1.2, 0.15, 0.1, 0.25), (1.22, 0, 0, 0.25)], look.pack, 8)
        s.box((0, 0.37, 1.1), (0.22, 0.05, 0.17), look.pack * 0.55)
        roll = [
            (x, 0.26, 1.27, r) for x, r in ((-0.23, 0), (-0.23, 0.065), (0.23, 0.065), (0.23, 0))
        ]
        s.tube(roll, LINEN * 0.7, 6)
    s.on("pelvis")
    if "satchel" in look.extras:
        s.box((hips + 0.05, -0.02, 0.76), (0.07, 0.17, 0.14), _LEATHER * 1.5)
        s.box((hips + 0.056, -0.02, 0.81), (0.08, 0.18, 0.07), _LEATHER * 0.8)
    if "watch" in look.extras and s.fine:
        s.tube([(-0.08, -0.15, 0.8, 0.006), (-0.06, -0.125, 0.88, 0.006)], BRASS, 4)
        with s.at(-0.085, -0.155, 0.775, turn=-20, pitch=78):
            s.stack(
                [(-0.01, 0.042), (0.012, 0.04), (0.013, 0.03), (0.013, 0)],
                [BRASS, BRASS, LINEN, LINEN],
            )
