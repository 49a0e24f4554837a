"""Writing the land into the world: visits, and changes."""

from attrs import evolve

from domain.draft import Draft, Refused
from domain.land.cells import COUNTRY, SIDE, Country, Edits, Plot, chunk_key, edits_key
from domain.land.commands import SetTemplate
from domain.land.terrain import Terrain
from domain.monsters.cells import HAUNTS
from domain.shapes import Tile
from domain.space.cells import PLAYER, Actor


def terrain_here(draft: Draft) -> Terrain:
    return Terrain(draft.content, draft, draft.content.scenes[draft[PLAYER].scene])


def visit(draft: Draft, tile: Tile) -> None:
    """Store a chunk of the player's scene, so that it stays as it was whatever later generates."""
    x, y = tile[0] // SIDE, tile[1] // SIDE
    if draft.get(chunk_key(x, y)) is None:
        draft[chunk_key(x, y)] = terrain_here(draft).chunk(x, y)
        draft.report("chunk.visited", x=x, y=y)


def change(draft: Draft, plot: Plot) -> None:
    visit(draft, (plot.x, plot.y))
    wear = list(plot.wear[: len(plot.stack) + 1])
    while wear and not wear[-1]:
        wear.pop()
    key = edits_key(plot.x // SIDE, plot.y // SIDE)
    plots = {(old.x, old.y): old for old in draft.get(key, Edits()).plots}
    plots[plot.x, plot.y] = evolve(plot, wear=tuple(wear))
    draft[key] = Edits(tuple(plots[tile] for tile in sorted(plots)))


def replace_top(draft: Draft, plot: Plot, by: str | None) -> None:
    """The uppermost thing, or with none the ground, gives way to another."""
    wear = plot.wear[: len(plot.stack)]
    if plot.stack:
        change(draft, evolve(plot, stack=plot.stack[:-1] + ((by,) if by else ()), wear=wear))
    else:
        change(draft, evolve(plot, ground=by or plot.ground, wear=wear))


def set_template(draft: Draft, command: SetTemplate) -> None:
    land = draft.content.land
    if land is None or land.template(command.template) is None:
        known = ", ".join(template.id for template in land.templates) if land else ""
        message = f"There is no template {command.template!r} (this pack has {known or 'none'})."
        raise Refused("unknown_template", message)
    player: Actor = draft[PLAYER]
    stored = [] if draft.now else [k for k in draft.world if k.startswith(("chunk/", "edits/"))]
    if draft.now or len(stored) > 1 or terrain_here(draft).is_wild(player.tile):
        raise Refused("too_late", "The land can be chosen only before the game has begun.")
    for key in stored:
        del draft[key]
    draft[COUNTRY] = Country(command.template)
    if haunts := draft.get(HAUNTS):
        # As on entering a scene, the dens are emptied, and filled from the land as it now is.
        draft[HAUNTS] = evolve(haunts, scene="")
