"""What the player has to fight with, above the timeline, and a boss's health, below the banner."""

from colorsys import hls_to_rgb
from math import ceil, hypot
from zlib import crc32

from domain.monsters.cells import HUNTING
from render import words
from render.fight.frame import Skill, You
from render.frame import Frame
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.labels import above
from render.ui.menus import Action, Point
from render.ui.sight import Sight
from render.ui.theme import (
    BODY,
    CAPTION,
    DEEP,
    FAINT,
    GOLD,
    GREEN,
    INK,
    MUTED,
    NIGHT,
    PAPER,
    RED,
    TINY,
    WHITE,
    Colour,
    faded,
)
from render.ui.town.icons import drawings, icon
from render.ui.widgets import draw_meter

SLOT, PITCH = 44, 49

_MANA: Colour = (140, 150, 255, 255)
_BOSS: Colour = (200, 110, 235, 255)
_BOSS_CELLS = 32
_BELOW_BANNER = MARGIN + 44
_OVERHEAD = 2.2
_TINTED = ("staff", "potion", "book", "hourglass", "gear", "candle", "spring", "flower")
"""For a skill that names no drawing."""


def draw_skill_icon(
    canvas: Canvas, skill: Skill, at: Point, size: float, opacity: float = 1
) -> None:
    """One that names no drawing gets a shape and a hue from its id, so that many are told apart."""
    name, colour = skill.icon, None
    if name not in drawings():
        hue, shape = divmod(crc32(skill.id.encode()), len(_TINTED))
        rgb = (round(part * 255) for part in hls_to_rgb(hue % 12 / 12, 0.6, 0.7))
        name, colour = _TINTED[shape], "#{:02x}{:02x}{:02x}".format(*rgb)
    image = icon(name, colour, max(round(size * canvas.scale), 1))
    canvas.fill(Box(*at, 0, 0).grown(size / 2), faded(WHITE, opacity), image)


def draw_skill_slot(
    canvas: Canvas,
    box: Box,
    number: int,
    skill: Skill | None,
    action: Action,
    selected: bool = False,
) -> None:
    over = canvas.region(box, action)
    canvas.pill(box, NIGHT, GOLD if selected else PAPER if over else FAINT, 8)
    if skill:
        draw_skill_icon(canvas, skill, box.centre, box.w - 10, 1 if skill.affordable else 0.35)
        if skill.cooldown:
            inner = box.grown(-2)
            left = inner.h * skill.cooldown
            canvas.fill(Box(inner.x, inner.bottom - left, inner.w, left), faded(DEEP, 0.78))
            canvas.text(str(ceil(skill.seconds_left)), box.centre, BODY, WHITE, 0.5)
        if over:
            canvas.tip = (box.centre[0], box.y - 4), skill.name, skill.description
    key = canvas.cap(f"skill_{number}")
    badge = Box(box.x + 2, box.y + 2, canvas.measure(key, TINY) + 6, 14)
    canvas.pill(badge, faded(DEEP, 0.8), radius=5)
    canvas.text(key, badge.centre, TINY, GOLD if skill else MUTED, 0.5)


def draw_readiness(canvas: Canvas, sight: Sight, floor: float) -> None:
    """In a pack with land, it stays away in town until there is a use for it."""
    fight, hero = sight.frame.fight, sight.frame.player
    if fight is None or fight.you.dead:
        return
    you = fight.you
    spent = you.stamina < you.most_stamina or you.mana < you.most_mana
    wanted = spent or you.threatened or you.guarding or you.charge or you.target
    if sight.content.land and not (sight.frame.in_the_wilds or wanted):
        return
    width = len(you.slots) * PITCH + 9
    box = Box((canvas.width - width) / 2, floor - SLOT - 32, width, SLOT + 32)
    waits = [
        s and (s.id, s.affordable, ceil(s.cooldown * SLOT), ceil(s.seconds_left)) for s in you.slots
    ]
    shows = box, waits, you.threatened, you.ammunition
    sight.keeper.draw(canvas, "skills", shows, _draw_slots, you, box)
    pools = you.health, you.most_health, you.stamina, you.most_stamina, you.mana, you.most_mana
    if box.holds(canvas.mouse):
        _draw_pools(canvas, you, box)
    else:
        sight.keeper.draw(canvas, "pools", (box, pools), _draw_pools, you, box)
    if you.charge and (at := above(canvas, sight, (hero.x, hero.y, hero.z), _OVERHEAD)):
        _draw_charge(canvas, at, *you.charge)


def _draw_slots(canvas: Canvas, you: You, box: Box) -> None:
    canvas.panel(box, faded(RED, 0.7) if you.threatened else FAINT)
    for index, skill in enumerate(you.slots):
        place = Box(box.x + 7 + index * PITCH, box.y + 25, SLOT, SLOT)
        draw_skill_slot(canvas, place, index + 1, skill, Action("panel", text="skills"))
    if you.ammunition is not None:
        count = str(you.ammunition)
        chip = Box(box.right + 6, box.bottom - 32, canvas.measure(count, BODY) + 44, 32)
        canvas.panel(chip, FAINT, radius=9)
        arrow = icon("arrow", None, max(round(22 * canvas.scale), 1))
        canvas.fill(Box(chip.x + 7, chip.y + 5, 22, 22), WHITE, arrow)
        canvas.text(count, (chip.x + 33, chip.centre[1]), BODY, PAPER if you.ammunition else RED)


def _draw_pools(canvas: Canvas, you: You, box: Box) -> None:
    pools = [(you.health, you.most_health, RED, "health")]
    pools += [
        (you.stamina, you.most_stamina, GREEN, "stamina"),
        (you.mana, you.most_mana, _MANA, "mana"),
    ]
    pools = [pool for pool in pools if pool[1]]
    pitch = (box.w - 10) / len(pools)
    for index, (left, most, colour, name) in enumerate(pools):
        meter = Box(box.x + 8 + index * pitch, box.y + 10, pitch - 6, 8)
        draw_meter(canvas, meter, left / most, colour)
        if meter.grown(5).holds(canvas.mouse):
            canvas.tip = (
                (meter.centre[0], box.y - 4),
                f"{words.POOLS[name]}  {left:.0f} / {most:.0f}",
                "",
            )


def _draw_charge(canvas: Canvas, at: Point, reached: int, tiers: int, share: float) -> None:
    box = Box(at[0] - 24 * tiers - 2, at[1] - 7, 48 * tiers + 4, 14)
    canvas.pill(box, INK, GOLD if reached == tiers else FAINT, 5)
    for tier in range(tiers):
        full = 1 if tier < reached else share if tier == reached else 0
        meter = Box(box.x + 4 + tier * 48, box.y + 4, 44, 6)
        draw_meter(canvas, meter, full, GOLD if tier < reached else PAPER)


def draw_boss(canvas: Canvas, frame: Frame) -> float:
    """Gives the height at which there is room below it, or below the banner."""
    for one in frame.fight.fighters if frame.fight and not frame.fight.you.dead else ():
        roused = one.health < 1 or (one.mind and one.mind.state in HUNTING)
        if one.rank != "boss" or not (one.alive and roused):
            continue
        if hypot(one.figure.x - frame.player.x, one.figure.y - frame.player.y) < _BOSS_CELLS:
            width = min(480, canvas.width - 640)
            box = Box((canvas.width - width) / 2, _BELOW_BANNER, width, 50)
            canvas.pill(box, INK, faded(_BOSS, 0.6), 9)
            name = canvas.fit(one.name, CAPTION, width - 28)
            canvas.text(name, (box.centre[0], box.y + 15), CAPTION, PAPER, 0.5)
            draw_meter(canvas, Box(box.x + 12, box.y + 28, width - 24, 9), one.health, _BOSS)
            draw_meter(canvas, Box(box.x + 12, box.y + 39, width - 24, 3), max(one.poise, 0), GOLD)
            return box.bottom + 8
    return _BELOW_BANNER
