"""The journal's page for the body: each part, the needs and risks, and what ails the player."""

from collections.abc import Iterator, Mapping
from math import ceil

from PIL import ImageColor

from domain.body import cells as body
from domain.body.cells import BODY, FULL, Case
from domain.body.definitions import Survival
from domain.body.exposure import exposure
from domain.body.gauges import level
from domain.body.language import Part
from domain.body.sickness import ill_townsfolk
from domain.content import Content
from domain.things.affixes import plain_id
from domain.things.cells import WORN
from domain.things.holdings import count_of
from domain.things.slots import stacks_in
from domain.world import World
from render import words
from render.body.telling import cures
from render.body.vitals import degrees
from render.ui import theme
from render.ui.body import looks, manikin
from render.ui.canvas import Box, Canvas
from render.ui.menus import Action, Menus
from render.ui.passages import Passage, draw_passages
from render.ui.theme import (
    CAPTION,
    FAINT,
    GOLD,
    GREEN,
    MUTED,
    PAPER,
    RED,
    SMALL,
    TINY,
    WHITE,
    faded,
)
from render.ui.widgets import draw_meter, text_button

_FIGURE = 404
_LABEL = 108
_SIDES: tuple[tuple[Part, ...], ...] = (
    ("head", "chest", "left-arm", "left-leg"),
    ("neck", "abdomen", "right-arm", "right-leg"),
)
_LABEL_HEIGHTS = ((11, 36, 62, 102), (24, 47, 70, 102))
"""On the manikin's grid."""


def draw_body(canvas: Canvas, content: Content, world: World, menus: Menus, page: Box) -> None:
    rules = content.survival
    assert rules is not None
    _draw_figure(canvas, content, rules, world, Box(page.x, page.y, _FIGURE, page.h - 26))
    state, y = world[BODY], page.bottom - 10
    for x, name, share in ((page.x, "legs", state.legs), (page.x + _FIGURE, "arms", state.arms)):
        line = words.STRENGTHS[name].format(percent=share)
        canvas.text(line, (x, y), SMALL, MUTED if share == 100 else RED, name == "arms")
    side = Box(page.x + _FIGURE + 28, page.y, page.w - _FIGURE - 28, page.h)
    canvas.fill(Box(side.x - 14, side.y, 1, side.h), FAINT)
    y = _draw_meters(canvas, side, side.y + 8, world, looks.NEEDS, "", words.NEEDS)
    canvas.text(words.RISKS_TITLE, (side.x, y + 2), CAPTION, GOLD)
    y = _draw_meters(canvas, side, y + 24, world, looks.RISKS, "risk/", words.RISKS)
    room = Box(side.x, y - 12, side.w, side.bottom - y - 26)
    draw_passages(canvas, room, list(_troubles(content, rules, world)), menus, pitch=21)
    for index, (key, name, action) in enumerate(
        (("confirm", "rest", "confirm"), ("wait", "sleep", "sleep"))
    ):
        place = Box(side.x + index * (side.w + 8) / 2, side.bottom - 32, (side.w - 8) / 2, 32)
        text_button(canvas, place, words.RESTS[name], Action(action), not index)
        canvas.key(canvas.cap(key), (place.x + 7, place.centre[1]), MUTED)


def _draw_figure(canvas: Canvas, content: Content, rules: Survival, world: World, box: Box) -> None:
    height = min(box.h, 372)
    unit, pixels = height / manikin.HEIGHT, round(height * canvas.scale)
    frame = Box(box.centre[0] - manikin.WIDTH * unit / 2, box.y, manikin.WIDTH * unit, height)
    whole, normal = rules.health.points * body.POINT, rules.warmth.normal / 10
    shares = {part: level(world, key) / whole for part, key in body.HEALTH_KEYS.items()}
    clothing, cloths = exposure(content, rules, world).clothing, _cloths(content, rules, world)
    for part in shares:
        above = degrees(world, part) - normal
        colour = faded(looks.AMBER if above > 0 else looks.BLUE, min(abs(above) / 3, 0.9))
        canvas.fill(frame, colour, manikin.layer(part, "halo", pixels))
    for part, share in shares.items():
        colour = looks.of_health(share) if share else theme.SLATE
        canvas.fill(frame, colour, manikin.layer(part, "flesh", pixels))
        if part in cloths:
            canvas.fill(frame, cloths[part], manikin.layer(part, "clothes", pixels))
    for side, parts in enumerate(_SIDES):
        x = box.right - _LABEL if side else box.x
        for part, down in zip(parts, _LABEL_HEIGHTS[side], strict=True):
            y = frame.y + down * unit
            pin_x, pin_y = (
                frame.x + manikin.PINS[part][0] * unit,
                frame.y + manikin.PINS[part][1] * unit,
            )
            start, end = (pin_x, x - 5) if side else (x + _LABEL + 5, pin_x)
            canvas.fill(Box(start, y, end - start, 1), faded(PAPER, 0.4))
            if pin_y > y + 1:
                canvas.fill(Box(pin_x, y, 1, pin_y - y), faded(PAPER, 0.4))
            canvas.icon("diamond", (pin_x, pin_y), 7, WHITE)
            canvas.text(words.PARTS[part], (x, y - 14), SMALL, PAPER)
            points = str(ceil(shares[part] * rules.health.points))
            canvas.text(points, (x + _LABEL, y - 14), SMALL, looks.of_health(shares[part]), 1)
            draw_meter(
                canvas, Box(x, y - 2, _LABEL, 4), shares[part], looks.of_health(shares[part])
            )
            warmth = degrees(world, part)
            canvas.text(f"{warmth:.1f}°", (x, y + 13), TINY, looks.of_warmth(warmth - normal))
            worn = f"+{clothing[part] / 10:g}°" if clothing[part] else "–"
            width = canvas.text(worn, (x + _LABEL, y + 13), TINY, MUTED, 1)
            canvas.icon("shirt", (x + _LABEL - width - 10, y + 13), 12, MUTED)


def _cloths(content: Content, rules: Survival, world: World) -> dict[Part, theme.Colour]:
    """The colour of the warmest thing on each part."""
    items = (content.items[plain_id(id_)] for id_, _ in stacks_in(world, WORN).values())
    layers = sorted(
        (tenths, part, item.colour or "#a09888")
        for item in items
        if plain_id(item.id) in rules.clothing
        for part, tenths in rules.clothing[plain_id(item.id)].warmth.items()
    )
    return {part: (*ImageColor.getrgb(colour)[:3], 255) for _, part, colour in layers}


def _draw_meters(
    canvas: Canvas,
    box: Box,
    y: float,
    world: World,
    gauges: Mapping[str, looks.Look],
    prefix: str,
    names: Mapping[str, str],
) -> float:
    """Two to a row. Gives the height at which there is room below."""
    width = (box.w - 14) / 2
    for index, (name, (icon, colour)) in enumerate(gauges.items()):
        x, top = box.x + index % 2 * (width + 14), y + index // 2 * 29
        share = level(world, body.GAUGE_PREFIX + prefix + name) / FULL
        canvas.icon(icon, (x + 8, top + 4), 15, colour if share else theme.SLATE)
        canvas.text(names[name], (x + 23, top), TINY, PAPER if share else MUTED)
        canvas.text(f"{share:.0%}", (x + width, top), TINY, MUTED, 1)
        draw_meter(canvas, Box(x + 23, top + 9, width - 23, 3), share, colour)
    return y + ceil(len(gauges) / 2) * 29 + 4


def _troubles(content: Content, rules: Survival, world: World) -> Iterator[Passage]:
    for case in world[BODY].cases:
        yield from _case(content, rules, world, case)
    if not world[BODY].cases:
        yield Passage(words.NO_AILMENTS, SMALL, MUTED, "check", 1)
    ill: dict[str, list[str]] = {}
    for bout in ill_townsfolk(content, world):
        ill.setdefault(bout.disease, []).append(content.entities[bout.who].name)
    for disease, names in ill.items():
        name, who = rules.ailments[disease].name, words.LIST_COMMA.join(names)
        yield Passage(words.GOING_ROUND.format(name=name, who=who), TINY, MUTED, "germ", 1)


def _case(content: Content, rules: Survival, world: World, case: Case) -> Iterator[Passage]:
    ailment, (icon, colour) = rules.ailments[case.id], looks.of_ailment(case.id)
    title = words.DOT.join((ailment.name, *(words.PARTS[part] for part in case.parts)))
    yield Passage(title, CAPTION, colour, icon, 1, colour)
    stage = words.STAGE[len(ailment.stages) > 1].format(
        name=ailment.stages[case.stage].name,
        stage=case.stage + 1,
        stages=len(ailment.stages),
        span=words.span(-(-level(world, body.course_key(case.id)) // 60) * 60),
    )
    yield Passage(stage, TINY, PAPER, indent=1)
    yield Passage(ailment.advice, TINY, MUTED, indent=1)
    for item in cures(content, case.id):
        held = count_of(world, item.id)
        line = words.CURED_BY[held > 0].format(name=item.name, count=held)
        yield Passage(line, TINY, GREEN if held else MUTED, indent=1)
