"""The controls of the map, the crafting panel and the skills panel."""

from collections.abc import Callable, Mapping

from domain.combat.commands import AssignSkill
from domain.combat.language import SKILL_SLOTS
from domain.combat.skills import skills_of
from domain.content import Content
from domain.land.commands import Craft
from domain.land.definitions import Recipe
from domain.things.holdings import count_of
from domain.world import World
from render.ui.menus import Action, Menus, Panel, Point
from render.view import clamp
from replay.playhead import Playhead

CHUNK_POINTS = (16, 32, 64, 128, 256, 512)
"""How large the map can show a chunk."""

_MOST_TIMES = 99
_PAGE_ROWS = 8
_PAN_POINTS = 60
_FARTHEST_PAN = 100_000


def times_possible(world: World, recipe: Recipe) -> int:
    return min(_MOST_TIMES, *(count_of(world, s.item) // s.quantity for s in recipe.takes))


def recipes_of(content: Content) -> tuple[Recipe, ...]:
    return content.land.recipes if content.land else ()


def do_in_crafting(playhead: Playhead, menus: Menus, action: Action) -> None:
    recipes = recipes_of(playhead.moment.content)
    row = menus.row = _row_after(action, menus.row, len(recipes))
    most = max(times_possible(playhead.moment.cells, recipes[row]), 1)
    match action:
        case Action("across", way):
            menus.quantity = max(1, min(menus.quantity + way, most))
        case Action("confirm"):
            menus.refusal = playhead.attempt(Craft(recipes[row].id, min(menus.quantity, most)))
            menus.quantity = 1
        case Action("close"):
            menus.panel = None
        case _:
            menus.quantity = 1


def do_in_skills(playhead: Playhead, menus: Menus, action: Action) -> None:
    """`menus.quantity` is the slot that is selected."""
    known = skills_of(playhead.moment.content, playhead.moment.cells).known
    menus.row = _row_after(action, menus.row, len(known))
    match action:
        case Action("across", way):
            menus.quantity = (menus.quantity - 1 + way) % SKILL_SLOTS + 1
        case Action("skill" | "confirm", slot) if known:
            menus.quantity = slot or menus.quantity
            menus.refusal = playhead.attempt(AssignSkill(menus.quantity, known[menus.row][0]))
        case Action("unassign", slot):
            menus.refusal = playhead.attempt(AssignSkill(slot or menus.quantity))
        case Action("close"):
            menus.panel = None


def do_in_map(_: Playhead, menus: Menus, action: Action) -> None:
    match action:
        case Action("dolly" | "wheel" as name, way):
            zoom = menus.map_zoom + (way if name == "dolly" else -way)
            menus.map_zoom = max(0, min(zoom, len(CHUNK_POINTS) - 1))
        case Action("across", way):
            pan_map(menus, (way * _PAN_POINTS, 0))
        case Action("down", way):
            pan_map(menus, (0, way * _PAN_POINTS))
        case Action("confirm"):
            menus.map_pan = 0, 0
        case Action("close"):
            menus.panel = None


def pan_map(menus: Menus, points: Point) -> None:
    x, y = (
        clamp(at + by / CHUNK_POINTS[menus.map_zoom], -_FARTHEST_PAN, _FARTHEST_PAN)
        for at, by in zip(menus.map_pan, points, strict=True)
    )
    menus.map_pan = x, y


def _row_after(action: Action, row: int, rows: int) -> int:
    match action:
        case Action("down", way) if rows:
            row = (row + way) % rows
        case Action("wheel" | "leaf" as name, way):
            row += way * (_PAGE_ROWS if name == "leaf" else 1)
        case Action("row", index):
            row = index
    return max(0, min(row, rows - 1))


PANELS: Mapping[Panel, Callable[[Playhead, Menus, Action], None]] = {
    "crafting": do_in_crafting,
    "skills": do_in_skills,
    "map": do_in_map,
}
