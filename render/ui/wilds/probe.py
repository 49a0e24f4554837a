"""What F3 adds to the interface: the frame's profile, and the state of each monster near."""

from render import words
from render.profile import FRAMES
from render.ui.canvas import MARGIN, Box, Canvas
from render.ui.labels import above
from render.ui.menus import Action
from render.ui.sight import Sight
from render.ui.status import BELOW_TOP
from render.ui.theme import CYAN, GOLD, INK, MUTED, PAPER, RED, SMALL, TINY, faded
from render.wilds.minds import minds_on_show

_ROW = 19
_SLOW_MS = 1000 / 60


def draw_profile(canvas: Canvas, sight: Sight) -> None:
    summary, hero = sight.lookout.profile.summary(), sight.frame.player
    box = Box(MARGIN, BELOW_TOP, 264, (len(summary) + 2) * _ROW + 20)
    canvas.panel(box, faded(CYAN, 0.6))
    y, columns = box.y + 18, (box.right - 80, box.right - 14)
    canvas.text(words.PROFILE["title"].format(frames=FRAMES), (box.x + 14, y), TINY, CYAN)
    for x, heading in zip(columns, ("median", "worst"), strict=True):
        canvas.text(words.PROFILE[heading], (x, y), TINY, CYAN, 1)
    for part, figures in summary.items():
        y += _ROW
        canvas.text(words.PROFILE[part], (box.x + 14, y), SMALL, GOLD if part == "frame" else PAPER)
        for x, ms in zip(columns, figures, strict=True):
            canvas.text(
                f"{ms:.{2 * (ms < 100)}f}", (x, y), SMALL, RED if ms > _SLOW_MS else PAPER, 1
            )
    place = f"x {hero.x:.1f}   y {hero.y:.1f}   z {hero.z:.1f}   {hero.facing}°"
    canvas.text(place, (box.x + 14, y + _ROW + 3), TINY, MUTED)


def draw_minds(canvas: Canvas, sight: Sight) -> None:
    shown, watched = minds_on_show(sight.frame, sight.view), sight.view.watched
    crowded = len(shown) > 1
    for one in shown:
        figure, mind = one.figure, one.mind
        if mind and (at := above(canvas, sight, (figure.x, figure.y, figure.z), 0)):
            senses = words.SENSES.format(sight=mind.sight, hearing=mind.hearing)
            line = (
                mind.state if crowded and figure.key != watched else mind.state + words.DOT + senses
            )
            width = canvas.measure(line, TINY) + 16
            box = Box(at[0] - width / 2, at[1] + 8, width, 19)
            canvas.region(box, Action("entity", text=figure.key))
            canvas.pill(box, INK, faded(RED if mind.sees else CYAN, 0.7))
            canvas.text(line, box.centre, TINY, RED if mind.sees else CYAN, 0.5)
