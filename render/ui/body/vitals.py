"""The corner that shows health, needs, warmth and the weather, with a badge for each trouble."""

from collections.abc import Iterator
from math import ceil

from domain.body.definitions import Survival
from render import words
from render.climate import outlook
from render.frame import Frame, Vitals
from render.ui.body import looks
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.menus import BODY_TAB, SKY_TAB, Action
from render.ui.sight import Sight
from render.ui.theme import DEEP, FAINT, MUTED, PAPER, RED, SMALL, TINY, faded
from render.ui.widgets import draw_meter

_WIDTH, _PAD = 224, 12
_BADGE = 28
_BADGES_A_ROW = 7


def vitals_on_show(frame: Frame) -> object:
    """What the corner shows, about as finely as it does."""
    weather, vitals = frame.climate, frame.vitals
    sky = outlook(weather, frame.story_seconds), round(weather.temperature)
    if vitals is None:
        return sky
    needs = [int(left * 100) for left in vitals.needs.values()]
    figures = ceil(vitals.health), vitals.most_health, round(vitals.temperature, 1)
    return sky, needs, figures, vitals.ailments, vitals.signs


def draw_vitals(canvas: Canvas, sight: Sight, floor: float) -> float:
    """Gives the height above which there is room."""
    vitals, rules = sight.frame.vitals, sight.content.survival
    if sight.content.climate is None:
        return floor
    height = 76 if vitals else 30
    box = Box(canvas.width - MARGIN - _WIDTH, floor - height, _WIDTH, height)
    canvas.panel(box, RED if vitals and "near-death" in vitals.signs else FAINT)
    if vitals and rules:
        canvas.region(box, Action("journal", BODY_TAB))
        _draw_body(canvas, vitals, rules, box)
    _draw_weather(canvas, sight, Box(box.x + 84, box.bottom - 28, box.w - 84, 26))
    return _draw_badges(canvas, vitals, rules, box) if vitals and rules else box.y - 6


def _draw_body(canvas: Canvas, vitals: Vitals, rules: Survival, box: Box) -> None:
    x, y, share = box.x + _PAD, box.y + 17, vitals.health / vitals.most_health
    canvas.icon("heart", (x + 7, y), 15, RED)
    draw_meter(canvas, Box(x + 21, y - 4, box.w - 78, 8), share, looks.of_health(share))
    canvas.text(str(ceil(vitals.health)), (box.right - _PAD, y), SMALL, PAPER, 1)
    y += 21
    for name, left in vitals.needs.items():
        icon, colour = looks.NEEDS[name]
        colour = RED if left * 100 < rules.needs[name].low else colour
        canvas.icon(icon, (x + 7, y), 13, colour)
        draw_meter(canvas, Box(x + 19, y - 2, 42, 4), left, colour)
        if Box(x, y - 10, 66, 20).holds(canvas.mouse):
            canvas.tip = (x + 33, box.y - 4), f"{words.NEEDS[name]}  {left:.0%}", ""
        x += 69
    x, y = box.x + _PAD, box.bottom - 15
    colour = looks.of_warmth(vitals.temperature - rules.warmth.normal / 10)
    canvas.icon("thermometer", (x + 7, y), 14, colour)
    canvas.text(f"{vitals.temperature:.1f}°", (x + 19, y), TINY, colour)


def _draw_weather(canvas: Canvas, sight: Sight, box: Box) -> None:
    weather, y = sight.frame.climate, box.centre[1]
    kind = outlook(weather, sight.frame.story_seconds)
    over = canvas.region(box, Action("journal", SKY_TAB))
    line = f"{words.OUTLOOKS[kind]}  {round(weather.temperature)}°"
    width = canvas.text(line, (box.right - _PAD, y), TINY, PAPER if over else MUTED, 1)
    canvas.icon(kind, (box.right - _PAD - width - 13, y), 15, looks.WEATHER[kind])


def _badges(vitals: Vitals, rules: Survival) -> Iterator[tuple[looks.Look, str, str]]:
    for id_ in vitals.ailments:
        yield looks.of_ailment(id_), rules.ailments[id_].name, rules.ailments[id_].advice
    for sign in vitals.signs:
        if sign in looks.SIGNS and sign not in vitals.ailments:
            name, advice = words.SIGNS[sign]
            yield looks.SIGNS[sign], name, advice


def _draw_badges(canvas: Canvas, vitals: Vitals, rules: Survival, panel: Box) -> float:
    top = panel.y
    for index, ((icon, colour), name, advice) in enumerate(_badges(vitals, rules)):
        row, column = divmod(index, _BADGES_A_ROW)
        top = panel.y - (row + 1) * (_BADGE + 4) - 1
        box = Box(panel.right - _BADGE - column * (_BADGE + 4), top, _BADGE, _BADGE)
        canvas.panel(box, faded(colour, 0.75), DEEP, _BADGE)
        canvas.icon(icon, box.centre, 16, colour)
        if canvas.region(box, Action("journal", BODY_TAB)):
            canvas.tip = (box.centre[0], box.y - 4), name, advice
    return top - 6
