"""People: their outfits and their bodies."""

import math
import re
from collections.abc import Sequence
from random import Random
from typing import Any

from attrs import asdict, evolve

from domain.space.definitions import Entity
from domain.space.look import Outfit
from render.frame import Garment
from render.stage import gear, solids
from render.stage.mesh import Mesh, Mote
from render.stage.paint import BRASS, INK, LINEN, MAGIC, STEEL, TIMBER, Paint, Vector, paint
from render.stage.props import small
from render.stage.themes import words

HERO = Outfit(
    coat="#3558a8", trim="#e8c050", skin="#f0c0a0", hair="#70402a", cut="coat", hairdo="short",
    hat="wizard", extra="scarf", holds="staff", height=100,
)  # fmt: skip
_CAPE, _BOOTS, _BLUSH = paint("c03a30"), paint("3c2820"), paint("e88878")
_UNDYED = "a89878"
_COATS = "#b8443a #3f8a58 #d8a038 #8a54a0 #2f8490 #c86a34 #d07890 #58688c #c8c0a8 #6c8c38"
_CHOICES = {
    "coat": _COATS,
    "trim": "#f0e4c8 #e0b040 #383040 #a83a32 #88c0d0",
    "skin": "#f4cca8 #e8b48c #c89068 #a87048 #7c5034",
    "hair": "#201820 #48301e #8a5028 #b8501e #d8b058 #c8c4c8 #303858",
    "cut": "tunic tunic coat coat dress apron",
    "hairdo": "short short long bun curls",
    "hat": "none none none none cap brim",
    "extra": "none none beard glasses scarf scarf",
}
_ROLES = {
    "nurse doctor medic": Outfit(coat="#e4ecec", trim="#48a0a8", cut="coat", hat="cap"),
    "guard soldier watchman": Outfit(coat="#44506c", cut="tunic", hat="helmet", holds="spear"),
    "elder": Outfit(hair="#e0dce0", hairdo="bald", extra="beard", height=92),
    "waiter cook": Outfit(coat="#302c38", trim="#f0ece4", cut="apron", hat="none"),
    "gambler collector banker": Outfit(cut="coat", hat="top"),
    "clerk cashier appraiser": Outfit(extra="glasses", hat="none"),
    "child kid": Outfit(extra="none", height=70),
}
_GUEST = re.compile(r".+\.guest-[0-9]+")
"""A tavern's guest, whose id names the waiter's role and not their own."""
HIP, _SHOULDER, _NECK = 0.68, 1.16, 1.25

_KNEE = 0.32
"""Below the hip."""

JOINTS: dict[str, tuple[str, Vector]] = {
    "body": ("", (0, 0, 0)),
    "head": ("body", (0, 0, _NECK)),
    "left arm": ("body", (0.235, 0, _SHOULDER)),
    "right arm": ("body", (-0.235, 0, _SHOULDER)),
    "left leg": ("body", (0.095, 0, HIP)),
    "right leg": ("body", (-0.095, 0, HIP)),
    "left shin": ("left leg", (0, 0, -_KNEE)),
    "right shin": ("right leg", (0, 0, -_KNEE)),
    "cape": ("body", (0, 0.06, _SHOULDER + 0.06)),
}
"""Each with its parent, and its place there."""
EXTRAS = {
    **dict.fromkeys(("skirt", "lap", "tray", "lute"), "body"),
    **dict.fromkeys(("held", "rag", "spoon"), "right arm"),
}
"""The parts that only some poses show, each with its joint."""


def is_person(entity: Entity) -> bool:
    if entity.look and (entity.look.outfit or entity.look.kind):
        return entity.look.outfit is not None
    if entity.seat or entity.chest or entity.seated_on:
        return entity.seated_on is not None
    if entity.character != "sprite":
        return entity.character not in ("book", "door")
    names = set(words(entity.sprite.image)) if entity.sprite else set()
    return bool(entity.movable or names & {"npc", "npcs", "idle", "people", "characters"})


def outfit_of(entity: Entity | None) -> Outfit:
    """The pack's wishes, over the role that the id names, over a draw seeded by the id."""
    if entity is None:
        return HERO
    rng, names = Random(entity.id), set(() if _GUEST.fullmatch(entity.id) else words(entity.id))
    drawn: dict[str, Any] = {key: rng.choice(among.split()) for key, among in _CHOICES.items()}
    if drawn["extra"] == "beard" and (drawn["cut"] == "dress" or drawn["hairdo"] != "short"):
        drawn["extra"] = "none"
    outfit = Outfit(**drawn, height=rng.randint(94, 106))
    wishes = [role for keywords, role in _ROLES.items() if names.intersection(keywords.split())]
    for wish in filter(None, (*wishes, entity.look and entity.look.outfit)):
        outfit = evolve(outfit, **asdict(wish, filter=lambda _, value: value is not None))
    return outfit


def scale_of(outfit: Outfit) -> float:
    return (outfit.height or 100) / 100


def stature(outfit: Outfit) -> float:
    """Metres to the top of the hat."""
    return (1.74 + {"wizard": 0.42, "top": 0.24}.get(outfit.hat or "", 0.05)) * scale_of(outfit)


def dressed(outfit: Outfit, worn: Sequence[Garment]) -> Outfit:
    """With the hat that is worn."""
    for names in (words(garment.image) for garment in worn if garment.slot == "head"):
        return evolve(outfit, hat="cap" if "cap" in names else "brim")
    return outfit


def build_person(outfit: Outfit, worn: Sequence[Garment], caped: bool) -> dict[str, Mesh]:
    """A mesh for each joint and extra, with its joint as the origin."""
    parts = {name: Mesh() for name in (*JOINTS, *EXTRAS)}
    coat, trim, skin, hair = (
        paint(colour or "808080") for colour in (outfit.coat, outfit.trim, outfit.skin, outfit.hair)
    )
    over = {
        "cape" if "cloak" in words(one.image) else one.slot: paint(one.colour or _UNDYED)
        for one in worn
    }
    with parts["head"].at(z=0.22):
        _face(parts["head"], outfit, skin, hair)
        _hair(parts["head"], outfit, hair)
        with parts["head"].at(0, 0.025, 0.1, pitch=-14):
            _hat(parts["head"], outfit, over.get("head", coat), over.get("head", trim))
    legs, boots = over.get("legs", coat * 0.2), over.get("feet", _BOOTS)
    coat, cape = over.get("top", coat), over.get("cape", _CAPE) if caped else None
    _torso(parts["body"], outfit, coat, trim, cape)
    _skirt(parts, evolve(outfit, cut="tunic") if "legs" in over else outfit, coat, trim)
    for side in ("left", "right"):
        arm, leg, shin = (parts[f"{side} {limb}"] for limb in ("arm", "leg", "shin"))
        arm.ball(0, 0, -0.02, 0.082, coat)
        _round(arm, -0.4, 0.075, 0.4, ((0.85, 0), (0.88, 0.5), (1, 1)), coat)
        _round(arm, -0.43, 0.072, 0.06, ((0, 0), (1, 0), (1, 1)), trim)
        arm.ball(0, 0, -0.47, 0.06, skin)
        _round(leg, -_KNEE, 0.09, _KNEE + 0.02, ((0.82, 0), (1, 1)), legs)
        shin.ball(0, 0, 0, 0.078, legs)
        _round(shin, -0.18, 0.074, 0.18, ((0.88, 0), (1, 1)), legs)
        _round(shin, _KNEE - HIP, 0.08, 0.28, ((0.85, 0), (0.85, 0.7), (1.08, 1), (0, 1)), boots)
        shin.ball(0, -0.05, 0.045 + _KNEE - HIP, (0.075, 0.125, 0.06), boots)
    with parts["held"].at(0, -0.03, -0.47, pitch=34, roll=-22):
        _held(parts["held"], outfit)
    if cape:
        _cape(parts["cape"], cape)
    if "armour" in over:
        gear.breastplate(parts, over["armour"])
    if "back" in over:
        gear.pack(parts["body"], over["back"])
    gear.add_tools(parts)
    return parts


def _round(
    m: Mesh, z: float, r: float, h: float, shape: solids.Profile, colour: Paint, deep: float = 1
) -> None:
    m.add(solids.lathe(shape, 10, True), (0, 0, z), (r, r * deep, h), colour)


def _skirt(parts: dict[str, Mesh], outfit: Outfit, coat: Paint, trim: Paint) -> None:
    """As it hangs, and as it lies on a sitter's lap."""
    m, lap = parts["skirt"], parts["lap"]
    hem, flare = {"tunic": (0.56, 0.23), "coat": (0.36, 0.27)}.get(outfit.cut or "", (0.14, 0.31))
    _round(m, hem, 1, 0.8 - hem, ((flare, 0), (flare * 0.45 + 0.11, 0.6), (0.175, 1)), coat, 0.8)
    _round(m, hem - 0.01, flare + 0.007, 0.055, ((1, 0), (0.975, 1)), trim, 0.8)
    if outfit.cut == "apron":
        with m.at(0, -0.245, 0.27, pitch=-10):
            m.box(0, 0, 0, 0.3, 0.03, 0.53, trim)
    reach = min(0.8 - hem, 0.44)
    lap.ball(0, 0.1 - reach / 2, 0.7, (0.23, 0.1 + reach / 2, 0.125), coat)
    if hem < 0.3:
        lap.ball(0, -0.33, 0.54, (0.22, 0.12, 0.22), coat)


def _torso(m: Mesh, outfit: Outfit, coat: Paint, trim: Paint, cape: Paint | None) -> None:
    chest = ((0.82, 0), (0.86, 0.3), (1, 0.7), (0.88, 0.9), (0.3, 1))
    _round(m, 0.74, 0.215, 0.52, chest, coat, 0.74)
    _round(m, 0.76, 0.193, 0.065, ((1, 0), (1, 1)), trim if outfit.cut == "dress" else _BOOTS, 0.8)
    if outfit.cut == "apron":
        m.box(0, -0.15, 0.82, 0.22, 0.03, 0.28, trim)
    else:
        m.box(0, -0.15, 0.76, 0.07, 0.03, 0.065, BRASS)
        for z in (0.92, 1.01, 1.1):
            m.ball(0, -0.152, z, 0.02, trim)
    scarf = outfit.extra == "scarf"
    m.ball(0, 0, 1.23, (0.19, 0.165, 0.07) if scarf else (0.135, 0.125, 0.045), cape or trim)
    if scarf and not cape:
        m.box(0.08, -0.165, 0.92, 0.08, 0.03, 0.3, trim)


def _face(m: Mesh, outfit: Outfit, skin: Paint, hair: Paint) -> None:
    m.ball(0, 0, 0, (0.2, 0.19, 0.21), skin.lit(0.1))
    m.ball(0, -0.19, -0.035, 0.03, skin * 0.85)
    m.box(0, -0.168, -0.105, 0.06, 0.02, 0.014, _BLUSH * 0.3)
    for side in (-1, 1):
        m.ball(side * 0.195, 0, -0.02, (0.03, 0.035, 0.05), skin)
        m.ball(side * 0.075, -0.172, 0.015, (0.026, 0.02, 0.037), INK)
        m.ball(side * 0.075 + 0.008, -0.19, 0.03, 0.009, LINEN.lit(1))
        m.box(side * 0.078, -0.166, 0.068, 0.062, 0.02, 0.015, hair * 0.6)
        if outfit.extra == "glasses":
            with m.at(side * 0.078, -0.2, 0.015, pitch=90):
                m.ring((0, 0, 0), 0.07, 0.76, BRASS.lit(0.3))
    if outfit.extra == "beard":
        m.ball(0, -0.09, -0.16, (0.15, 0.115, 0.115), hair)


def _hair(m: Mesh, outfit: Outfit, hair: Paint) -> None:
    if outfit.hairdo == "bald":
        m.ball(0, 0.06, -0.01, (0.21, 0.16, 0.1), hair)
        return
    m.ball(0, 0.04, 0.045, (0.218, 0.2, 0.2), hair)
    for x in (-0.11, 0, 0.1):
        m.ball(x, -0.115 + abs(x) * 0.2, 0.145 - abs(x) * 0.2, (0.09, 0.07, 0.06), hair)
    if outfit.hairdo == "long":
        m.ball(0, 0.09, -0.13, (0.225, 0.14, 0.27), hair)
    elif outfit.hairdo == "bun" and outfit.hat == "none":
        m.ball(0, 0.1, 0.26, 0.1, hair)
    elif outfit.hairdo == "curls":
        for curl in range(10):
            out, angle = 0.2 - curl * 0.012, curl * 2.4
            m.ball(
                out * math.cos(angle),
                0.07 + out * 0.8 * math.sin(angle),
                0.06 + curl * 0.017,
                0.09,
                hair,
            )


def _hat(m: Mesh, outfit: Outfit, coat: Paint, trim: Paint) -> None:
    def brim(r: float, colour: Paint) -> None:
        m.lathe((0, 0, 0), r, 0.04, ((0, 0), (1, 0), (0.5, 1)), colour, 14)

    if outfit.hat == "wizard":
        brim(0.37, coat)
        m.rod(0, 0, 0.02, 0.225, 0.08, trim, 0.9)
        m.rod(0, 0, 0.08, 0.205, 0.26, coat, 0.48)
        with m.at(z=0.31, pitch=-16, roll=22):
            m.rod(0, 0, 0, 0.105, 0.3, coat, 0.05)
    elif outfit.hat == "top":
        brim(0.29, coat * 0.7)
        m.rod(0, 0, 0.02, 0.205, 0.1, trim)
        m.rod(0, 0, 0.1, 0.195, 0.27, coat * 0.7, 1.1)
    elif outfit.hat == "brim":
        brim(0.37, trim)
        m.rod(0, 0, 0.02, 0.22, 0.17, trim * 0.8, 0.75)
    elif outfit.hat == "cap":
        m.ball(0, 0, 0.07, (0.235, 0.235, 0.11), coat * 0.8)
        m.ball(0, -0.2, 0.02, (0.15, 0.12, 0.02), trim)
    elif outfit.hat == "helmet":
        brim(0.29, STEEL)
        m.ball(0, 0, 0.03, (0.22, 0.22, 0.17), STEEL)
        m.ball(0, 0.03, 0.22, (0.035, 0.17, 0.09), coat)


def _held(m: Mesh, outfit: Outfit) -> None:
    if outfit.holds == "lantern":
        small.lantern(m, (0, 0, -0.2), 0.15, 1)
    elif outfit.holds == "rod":
        m.beam((0, 0.1, -0.15), (-0.5, -0.7, 1.4), 0.025, TIMBER * 2)
    elif outfit.holds != "nothing":
        m.rod(0, 0, -0.72, 0.022, 1.65, TIMBER * 2.2)
    if outfit.holds == "spear":
        m.lathe((0, 0, 0.9), 0.06, 0.34, ((0.3, 0), (1, 0.25), (0, 1)), STEEL, 4)
    elif outfit.holds == "staff":
        with m.at(z=1.04, pitch=90):
            m.lathe(
                (0, 0, -0.02),
                0.13,
                0.04,
                ((0.75, 0), (1, 0), (1, 1), (0.75, 1), (0.75, 0)),
                BRASS,
                12,
            )
        m.ball(0, 0, 1.04, 0.07, MAGIC.lit(3.5))
        m.mote(Mote.HALO, (0, 0, 1.04), 0.36, MAGIC * 0.6)
        m.mote(Mote.SPARK, (0, 0, 1.04), 0.035, MAGIC * 3, 6)


def _cape(m: Mesh, cloth: Paint) -> None:
    folds = ((1, 0), (0.85, 0.45), (0.62, 0.9), (0.35, 1))
    m.add(solids.lathe(folds, 9, False), (0, 0.06, -0.95), (0.38, 0.15, 0.97), cloth)
