"""The pack's hint of the moment, with the keys that it names."""

from domain.story.hints import Hint
from render.ui.canvas import Box, Canvas
from render.ui.sight import Sight
from render.ui.theme import BODY, CYAN, DEEP, GOLD, PAPER, faded

_SIDE_COLUMNS = 2 * 310
_NARROWEST, _WIDEST = 300, 540
_GAP = 5


def hint_for(sight: Sight, panel: str | None) -> Hint | None:
    """Only one who can act is told what to do."""
    if sight.playhead is None or sight.readonly:
        return None
    coach, hint = sight.lookout.coach, None
    coach.notice(panel)
    with sight.lookout.reading():
        hint = coach.hint(sight.content, sight.moment)
    return hint


def draw_hint(canvas: Canvas, sight: Sight, hint: Hint, top: float) -> None:
    """Between the tasks and the notices."""
    shows = hint.text, hint.keys, top, sight.in_past
    sight.keeper.draw(canvas, "hint", shows, _draw, hint, top, sight.in_past)


def _draw(canvas: Canvas, hint: Hint, top: float, in_past: bool) -> None:
    caps = [canvas.cap(name) for name in hint.keys]
    lead = sum(canvas.key_width(cap) + _GAP for cap in caps) + 7 * bool(caps)
    room = min(max(canvas.width - _SIDE_COLUMNS, _NARROWEST), _WIDEST) - lead - 32
    lines = canvas.wrap(hint.text, BODY, room, 7)
    width = lead + max(canvas.measure(line, BODY) for line in lines) + 32
    box = Box((canvas.width - width) / 2, top, width, len(lines) * BODY.leading + 22)
    colour = CYAN if in_past else GOLD
    canvas.panel(box, faded(colour, 0.9), DEEP)
    x = box.x + 16
    for cap in caps:
        x += canvas.key(cap, (x, box.centre[1]), colour, colour) + _GAP
    canvas.lines(lines, (box.x + 16 + lead, box.y + 11), BODY, PAPER)
