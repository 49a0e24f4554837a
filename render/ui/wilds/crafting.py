"""The crafting panel: the recipes, and what the selected one has and lacks."""

from domain.land.definitions import Recipe
from domain.land.terrain import Terrain
from domain.space.cells import PLAYER
from domain.things.holdings import count_of
from render import words
from render.body.telling import described
from render.ui.canvas import Box, Canvas
from render.ui.menus import Action, Menus
from render.ui.sight import Sight
from render.ui.theme import BODY, CAPTION, FAINT, GOLD, GREEN, MUTED, PAPER, RED, SMALL, TITLE
from render.ui.town.items import draw_details, draw_icon
from render.ui.widgets import draw_foot, icon_button, sheet, text_button
from render.ui.wilds.lists import rows_in
from render.wilds.panels import recipes_of, times_possible

_LIST, _LINE = 320, 28
_HINTS = (
    ("walk_up walk_down", "select"),
    ("walk_left walk_right", "quantity"),
    ("escape", "close"),
)


def draw_crafting(canvas: Canvas, sight: Sight, menus: Menus) -> None:
    box, content, world = sheet(canvas, 760, 540), sight.content, sight.moment.cells
    canvas.text(words.CONTROLS["crafting"], (box.x + 26, box.y + 34), TITLE, GOLD)
    recipes, player = recipes_of(content), world[PLAYER]
    if not recipes:
        return
    selected, plain = min(menus.row, len(recipes) - 1), sight.moment.content
    warm = Terrain(plain, world, plain.scenes[player.scene]).warmth(player.tile) > 0
    listing = Box(box.x + 16, box.y + 62, _LIST, box.h - 110)
    for index, row in rows_in(canvas, listing, len(recipes), selected):
        recipe, y = recipes[index], row.centre[1]
        item = content.items[recipe.gives.item]
        ready = times_possible(world, recipe) > 0 and (warm or not recipe.needs_fire)
        draw_icon(canvas, item, (row.x + 24, y), 32, 1 if ready else 0.45)
        name = canvas.fit(words.quantity(item.name, recipe.gives.quantity), BODY, row.w - 84)
        canvas.text(name, (row.x + 48, y), BODY, PAPER if ready else MUTED)
        if ready or recipe.needs_fire:
            icon, colour = ("check", GREEN) if ready else ("flame", GOLD if warm else MUTED)
            canvas.icon(icon, (row.right - 18, y), 14, colour)
    side = Box(listing.right + 26, listing.y + 4, box.right - listing.right - 52, listing.h - 8)
    canvas.fill(Box(side.x - 14, listing.y, 1, listing.h), FAINT)
    _draw_recipe(canvas, sight, recipes[selected], menus.quantity, warm, side)
    draw_foot(canvas, box, _HINTS, words.refusal(plain, menus.refusal) if menus.refusal else None)


def _draw_recipe(
    canvas: Canvas, sight: Sight, recipe: Recipe, times: int, warm: bool, box: Box
) -> None:
    content, world = sight.content, sight.moment.cells
    y = box.bottom - 70 - (len(recipe.takes) + recipe.needs_fire) * _LINE
    item = described(content, content.items[recipe.gives.item])
    draw_details(canvas, item, box._replace(h=y - box.y - 14))
    canvas.text(words.CRAFT["takes"], (box.x, y), CAPTION, GOLD)
    owned = words.CRAFT["owned"].format(count=count_of(world, recipe.gives.item, worn=True))
    canvas.text(owned, (box.right, y), SMALL, MUTED, 1)
    for stack in recipe.takes:
        y += _LINE
        part, held, needed = (
            content.items[stack.item],
            count_of(world, stack.item),
            stack.quantity * times,
        )
        draw_icon(canvas, part, (box.x + 13, y), 26)
        canvas.text(canvas.fit(part.name, BODY, box.w - 130), (box.x + 34, y), BODY, PAPER)
        canvas.text(f"{held} / {needed}", (box.right, y), BODY, GREEN if held >= needed else RED, 1)
    if recipe.needs_fire:
        y += _LINE
        canvas.icon("flame", (box.x + 13, y), 18, GOLD)
        canvas.text(words.CRAFT["fire"], (box.x + 34, y), BODY, PAPER)
        canvas.icon("check" if warm else "cross", (box.right - 8, y), 14, GREEN if warm else RED)
    button = Box(box.x + 130, box.bottom - 36, box.w - 130, 36)
    for way, icon in ((-1, "minus"), (1, "plus")):
        icon_button(
            canvas, (box.x + 56 + way * 42, button.centre[1]), icon, Action("across", way), GOLD
        )
    canvas.text(
        str(times * recipe.gives.quantity), (box.x + 56, button.centre[1]), BODY, PAPER, 0.5
    )
    ready = times_possible(world, recipe) >= times and (warm or not recipe.needs_fire)
    text_button(canvas, button, words.CRAFT["make"], Action("confirm"), ready)
    canvas.key(canvas.cap("confirm"), (button.x + 8, button.centre[1]), MUTED)
