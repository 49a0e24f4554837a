"""The help: the controls that this pack has, with the keys that work them now."""

from render import words
from render.keymap import GROUPS
from render.keys import Situation, offered
from render.ui.canvas import Box, Canvas
from render.ui.menus import Menus
from render.ui.theme import BODY, CYAN, GOLD, HEADING, MUTED, PAPER, SMALL
from render.ui.widgets import draw_tabs, sheet

_PAGES = {
    "playing": ("world", "time"),
    "wilds": ("land", "fighting"),
    "town": ("town", "bag"),
    "debugger": ("looking", "lanes"),
}
_CONTROLS = frozenset(name for names in GROUPS.values() for name in names)
_ROW, _KEYS_WIDTH = 30, 116


def _rows(section: str, now: Situation) -> list[tuple[list[str], str]]:
    """Those that name a control which the pack lacks are left out."""
    has = offered(now._replace(viewing=False))
    rows = ((names.split(), does) for names, does in words.HELP[section].items())
    return [(names, does) for names, does in rows if _CONTROLS.intersection(names) <= has]


def help_pages(now: Situation) -> list[str]:
    return [page for page, parts in _PAGES.items() if any(_rows(part, now) for part in parts)]


def draw_help(canvas: Canvas, now: Situation, menus: Menus) -> None:
    box, pages = sheet(canvas, 830, 460), help_pages(now)
    page = pages[current := min(menus.row, len(pages) - 1)]
    x = draw_tabs(canvas, box, [words.HELP_TITLES[name] for name in pages], current)
    canvas.key(canvas.cap("tab"), (x - 12, box.y + 36), MUTED)
    for column, section in enumerate(part for part in _PAGES[page] if _rows(part, now)):
        place = Box(box.x + 34 + column * (box.w - 44) / 2, box.y + 84, 0, 0)
        canvas.text(words.HELP_HEADINGS[section], place[:2], HEADING, CYAN if column else GOLD)
        for index, (names, does) in enumerate(_rows(section, now), 1):
            left, y = place.x, place.y + 4 + index * _ROW
            for name in names:
                left += canvas.key(words.KEY_CAPS.get(name) or canvas.cap(name), (left, y)) + 4
            canvas.text(does, (max(place.x + _KEYS_WIDTH, left + 4), y), BODY, PAPER)
    canvas.text(words.HELP_FEET[page], (box.centre[0], box.bottom - 26), SMALL, CYAN, 0.5)
