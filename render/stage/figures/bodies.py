"""The body templates, and the making of a look into a skinned mesh."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from render.stage.figures import beasts, constructs, people
from render.stage.figures.gear import GEAR
from render.stage.figures.looks import Look
from render.stage.figures.posing import Carriage
from render.stage.figures.sculpt import Part, Sculpt, Skin, circle
from render.stage.figures.skeleton import BONES, reshaped
from render.stage.paint import Floats, Paint, paints

_GOLD, _ELITE_GLOW, _THIRD_GLOW = paints("f0b830 ffb020 ff4018")
_HATS = {"wizard": 0.32, "top": 0.26, "chef": 0.2, "helmet": 0.2, "none": 0.03, "": 0}
"""How much each adds to a person's height. Any other adds a little."""


class Template(NamedTuple):
    build: Callable[[Sculpt, Look], None]
    joints: Floats
    height: float
    radius: float
    """Of its shadow."""
    carriage: Carriage = Carriage()
    gear: float = 1
    """The scale of what it holds."""


_PROWLING, _FLOATING = Carriage("prowl", low=True), Carriage("hover", drift="glide")
_ROOTED = _PROWLING._replace(drift="prowl")
_PERSON = Template(people.build_person, people.JOINTS, 1.72, 0.5)
TEMPLATES: Mapping[str, Template] = {
    **dict.fromkeys(("female", "male", "neutral"), _PERSON),
    "beast": Template(beasts.beast, beasts.BEAST, 1.2, 0.75, _PROWLING),
    "crawler": Template(beasts.crawler, beasts.CRAWLER, 0.78, 0.6, _PROWLING),
    "toad": Template(beasts.toad, beasts.TOAD, 0.92, 0.75, _PROWLING),
    "serpent": Template(beasts.serpent, beasts.SERPENT, 1.65, 0.55, _ROOTED),
    "wisp": Template(constructs.wisp, constructs.WISP, 1.8, 0.4, _FLOATING),
    "wraith": Template(constructs.wraith, constructs.WRAITH, 2.05, 0.55, _FLOATING, 1.15),
    "hulk": Template(constructs.hulk, constructs.HULK, 3, 1.3, gear=2.2),
    "longcase": Template(constructs.longcase, constructs.LONGCASE, 4.5, 1.3, gear=2.1),
    "dummy": Template(constructs.dummy, people.JOINTS, 1.75, 0.5, Carriage("still", drift="still")),
}  # fmt: skip


class Body(NamedTuple):
    """A template with a look's proportions. Lengths are before `Look.scale`."""

    look: Look
    template: Template
    scales: Floats
    joints: Floats
    leg: float
    height: float


def body_of(look: Look) -> Body:
    template = TEMPLATES[look.body]
    scales, joints = reshaped(template.joints, look.proportions, template.carriage.low)
    leg = joints[BONES["thigh"], 2] - joints[BONES["foot"], 2]
    head = BONES["head"]
    above = template.height + _HATS.get(look.hat, 0.1) - template.joints[head, 2]
    height = joints[head, 2] + above * scales[head, 2]
    return Body(_ranked(look), template, scales, joints, float(leg), float(height))


def _ranked(look: Look) -> Look:
    colours = look.colours
    if look.body == "longcase":
        glow = (colours.glow, _ELITE_GLOW, _THIRD_GLOW)[min(max(look.rank, 1), 3) - 1]
        return look._replace(colours=colours._replace(glow=glow))
    if look.rank:
        colours = colours._replace(coat=colours.coat * 0.45, trim=_GOLD, glow=_ELITE_GLOW)
    return look._replace(colours=colours)


def skin_of(body: Body, held: str, fine: bool) -> Skin:
    """The body and what it holds, as one mesh."""
    skin, gear = _bare(body.look._replace(holds="", held_dye=None), fine), GEAR[held]
    if held == "nothing":
        return skin
    sculpt = Sculpt(fine)
    sculpt.on(gear.bone)
    gear.build(sculpt, body.look.held_dye or gear.metal, body.look.colours.glow)
    return skin.joined(sculpt.skin(np.full((len(BONES), 3), body.template.gear), body.joints))


@lru_cache(maxsize=256)
def _bare(look: Look, fine: bool) -> Skin:
    template, sculpt = TEMPLATES[look.body], Sculpt(fine)
    template.build(sculpt, look)
    if look.rank and look.body != "longcase":
        _halo(sculpt, template, look.colours.glow.lit(3))
    scales, joints = reshaped(template.joints, look.proportions, template.carriage.low)
    return sculpt.skin(scales, joints - template.joints * scales)


def _halo(s: Sculpt, template: Template, gold: Paint) -> None:
    """An elite's: a ring of hours that turns above it."""
    r = template.radius * 0.42
    s.on("ground", Part.CIRCLING)
    with s.at(0, 0, template.height + 0.06):
        s.hoop(r, 0.014, gold)
        for x, y in (circle(6) * r).tolist():
            s.spike((x, y, 0), (x * 1.15, y * 1.15, r * 0.6), 0.03, gold)
