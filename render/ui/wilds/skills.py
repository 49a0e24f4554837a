"""The skills panel: all that is known, and the slots to put it in."""

from render import words
from render.fight.frame import Skill
from render.ui.canvas import Box, Canvas
from render.ui.menus import Action, Menus
from render.ui.sight import Sight
from render.ui.theme import BODY, CAPTION, FAINT, GOLD, HEADING, MUTED, NIGHT, PAPER, SMALL, TITLE
from render.ui.widgets import draw_foot, sheet
from render.ui.wilds.fighting import draw_skill_icon, draw_skill_slot
from render.ui.wilds.lists import rows_in

_LIST = 340
_HINTS = (
    ("walk_up walk_down", "select"),
    ("walk_left walk_right", "slot"),
    ("confirm", "assign"),
    ("delete", "unassign"),
    ("escape", "close"),
)


def draw_skills(canvas: Canvas, sight: Sight, menus: Menus) -> None:
    box, fight = sheet(canvas, 760, 540), sight.frame.fight
    canvas.text(words.CONTROLS["skills"], (box.x + 26, box.y + 34), TITLE, GOLD)
    if not (fight and fight.you.known):
        canvas.text(words.SKILL["none"], box.centre, BODY, MUTED, 0.5)
        return
    known, selected = fight.you.known, min(menus.row, len(fight.you.known) - 1)
    slotted = {skill.id: number for number, skill in enumerate(fight.you.slots, 1) if skill}
    listing = Box(box.x + 16, box.y + 62, _LIST, box.h - 110)
    count = words.PAGE.format(page=selected + 1, pages=len(known))
    canvas.text(count, (listing.right - 14, box.y + 38), SMALL, MUTED, 1)
    for index, row in rows_in(canvas, listing, len(known), selected):
        skill, y = known[index], row.centre[1]
        draw_skill_icon(canvas, skill, (row.x + 24, y), 32)
        name = canvas.fit(skill.name, BODY, row.w - 110)
        canvas.text(name, (row.x + 48, y), BODY, GOLD if index == selected else PAPER)
        if skill.id in slotted:
            key = canvas.cap(f"skill_{slotted[skill.id]}")
            canvas.key(key, (row.right - 10 - canvas.key_width(key), y), GOLD)
    side = Box(listing.right + 26, listing.y + 4, box.right - listing.right - 52, listing.h - 8)
    canvas.fill(Box(side.x - 14, listing.y, 1, listing.h), FAINT)
    pitch = side.w / len(fight.you.slots)
    _draw_details(canvas, known[selected], side._replace(h=side.h - pitch - 40))
    canvas.text(words.SKILL["slots"], (side.x, side.bottom - pitch - 14), CAPTION, GOLD)
    for number, held in enumerate(fight.you.slots, 1):
        place = Box(side.x + (number - 1) * pitch, side.bottom - pitch + 5, pitch - 5, pitch - 5)
        same = held and held.id == known[selected].id
        action = Action("unassign" if same else "skill", number)
        draw_skill_slot(canvas, place, number, held, action, number == menus.quantity)
    draw_foot(
        canvas,
        box,
        _HINTS,
        words.refusal(sight.moment.content, menus.refusal) if menus.refusal else None,
    )


def _draw_details(canvas: Canvas, skill: Skill, box: Box) -> None:
    frame = Box(box.x, box.y, 68, 68)
    canvas.pill(frame, NIGHT, FAINT, 10)
    draw_skill_icon(canvas, skill, frame.centre, 56)
    x = frame.right + 12
    canvas.text(canvas.fit(skill.name, HEADING, box.right - x), (x, box.y + 22), HEADING, GOLD)
    canvas.text(words.SKILL["level"].format(level=skill.level), (x, box.y + 48), SMALL, MUTED)
    most = max(int((box.bottom - frame.bottom - 14) // BODY.leading), 1)
    lines = canvas.wrap(skill.description, BODY, box.w, most)
    canvas.lines(lines, (box.x, frame.bottom + 14), BODY, PAPER)
