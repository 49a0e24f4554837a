"""The blocks to build with, and why the one that is planned cannot go where it is."""

from render import words
from render.town.belongings import Stack
from render.ui.canvas import Box, Canvas
from render.ui.menus import Action, Plan
from render.ui.sight import Sight
from render.ui.theme import DEEP, EDGE, GOLD, MUTED, RED, SMALL, TINY, faded
from render.ui.town.items import PITCH, SLOT, draw_slot
from render.wilds.deeds import blocks_held

_MOST_SHOWN = 4
_HINTS = (("use", "place"), ("build", "next_block"), ("escape", "close"))


def draw_blocks(canvas: Canvas, sight: Sight, plan: Plan, floor: float) -> None:
    content, held = sight.content, blocks_held(sight.content, sight.moment.cells)
    chosen = next((n for n, (thing, _) in enumerate(held) if thing.id == plan.block), None)
    if chosen is None:
        return
    shown = held[chosen // _MOST_SHOWN * _MOST_SHOWN :][:_MOST_SHOWN]
    hints = [(canvas.cap(key), words.HINTS[does]) for key, does in _HINTS]
    room = max(canvas.key_width(key) + canvas.measure(does, TINY) for key, does in hints) + 18
    width = max(len(shown), 2) * PITCH + 9 + room
    box = Box((canvas.width - width) / 2, floor - SLOT - 32, width, SLOT + 32)
    canvas.panel(box, EDGE)
    name = canvas.fit(held[chosen][0].name, TINY, width - room - 14)
    canvas.text(name, (box.x + 10, box.y + 13), TINY, GOLD)
    for index, (thing, count) in enumerate(shown):
        assert thing.block is not None
        place = Box(box.x + 7 + index * PITCH, box.y + 25, SLOT, SLOT)
        stack, action = (
            Stack(content.items[thing.block.item], count),
            Action("build", text=thing.id),
        )
        draw_slot(canvas, place, stack, action, selected=thing.id == plan.block)
    for index, (key, does) in enumerate(hints):
        x, y = box.right - room + 4, box.y + 16 + index * 24
        canvas.text(does, (x + canvas.key(key, (x, y), MUTED) + 5, y), TINY, MUTED)
    if plan.refusal:
        reason = canvas.fit(words.refusal(sight.moment.content, plan.refusal), SMALL, 400)
        width = canvas.measure(reason, SMALL) + 24
        label = Box((canvas.width - width) / 2, box.y - 34, width, 28)
        canvas.pill(label, DEEP, faded(RED, 0.7), 8)
        canvas.text(reason, label.centre, SMALL, RED, 0.5)
