"""Felling, mining, digging and gathering, a blow at a time."""

from attrs import evolve

from domain.body.api import arms
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.land.cells import LABOUR, Labour, Plot
from domain.land.commands import Work
from domain.land.definitions import Land, Life, Tool
from domain.land.edits import change, replace_top, terrain_here
from domain.land.reach import face, require_wild
from domain.space.cells import PLAYER, STEERING, Actor
from domain.space.readiness import require_free
from domain.story.tasks import announce
from domain.things.holdings import count_of
from domain.things.rules import give_items

BLOW_MS = 600


def uppermost(land: Land, plot: Plot) -> tuple[str, str, Life | None]:
    """The id, name and life of what work on a plot would wear down."""
    top = land.thing(plot.stack[-1]) if plot.stack else land.tile(plot.ground)
    return top.id, top.name, top.life


def best_tool(content: Content, cells: Cells, life: Life) -> Tool | None:
    assert content.land is not None
    fitting = (tool for tool in content.land.tools if tool.kind == life.tool)
    carried = [tool for tool in fitting if count_of(cells, tool.item, worn=True)]
    return max(carried, key=lambda tool: tool.power, default=None)


def _power(draft: Draft, name: str, life: Life | None) -> int:
    if life is None:
        raise Refused("unworkable", f"Nothing can be made of the {name.lower()}.")
    tool = best_tool(draft.content, draft, life)
    if tool is None and life.needs_tool:
        raise Refused("needs_tool", f"That needs a tool: {life.tool}.")
    return tool.power if tool else 1


def _blow_ms(draft: Draft) -> int:
    return BLOW_MS * 100 // arms(draft.content, draft)


def work(draft: Draft, command: Work) -> None:
    tile, terrain = (command.x, command.y), terrain_here(draft)
    face(draft, terrain, tile)
    require_wild(terrain, tile)
    _power(draft, *uppermost(terrain.land, terrain.plot(tile))[1:])
    player: Actor = draft[PLAYER]
    if (labour := draft.get(LABOUR)) is None or labour.tile != tile:
        draft[LABOUR] = Labour(tile, (player.x, player.y), draft.now, draft.now + _blow_ms(draft))


def keep_working(draft: Draft, labour: Labour) -> None:
    """Land the blow if it is due. Doing anything else ends the work."""
    player: Actor = draft[PLAYER]
    try:
        require_free(draft)
        moved = (player.x, player.y) != labour.spot or draft.get(STEERING)
        if moved or draft.content.scenes[player.scene].land is None:
            del draft[LABOUR]
        elif labour.end <= draft.now:
            _strike(draft, labour)
    except Refused:
        del draft[LABOUR]


def _strike(draft: Draft, labour: Labour) -> None:
    terrain = terrain_here(draft)
    plot = terrain.plot(labour.tile)
    id_, name, life = uppermost(terrain.land, plot)
    level = len(plot.stack)
    wear = plot.wear_at(level) + _power(draft, name, life)
    assert life is not None
    what = {"thingId" if plot.stack else "tileId": id_}
    draft.report("land.struck", **what, verb=life.verb, x=plot.x, y=plot.y)
    if wear < life.points:
        change(draft, evolve(plot, wear=(*map(plot.wear_at, range(level)), wear)))
        draft[LABOUR] = evolve(labour, start=draft.now, end=draft.now + _blow_ms(draft))
        return
    del draft[LABOUR]
    replace_top(draft, plot, life.leaves)
    announce(draft, "thing.cleared" if plot.stack else "ground.dug", **what, x=plot.x, y=plot.y)
    for stack in life.drops:
        give_items(draft, stack.item, stack.quantity, force=True)
