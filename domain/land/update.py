"""Carrying the land over to an edited pack."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import astuple

from domain.content import Content
from domain.land.cells import COUNTRY, Edits
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.grid import distance

_SEARCHED = range(-16, 17)


def makings(content: Content) -> object:
    """All of a pack that decides what is generated, and where on it one can stand."""
    if (land := content.land) is None:
        return None
    sites = [
        (scene.id, scene.map.width, scene.map.height, astuple(scene.land))
        for scene in content.scenes.values()
        if scene.land
    ]
    things = {thing.id: (thing.canopy, thing.collision, thing.block) for thing in land.things}
    return sites, land.templates, {kind.id: kind.walkable for kind in land.tiles}, things


def objections(new: Content, cells: Mapping[str, Any]) -> Iterator[str]:
    land = new.land if any(scene.land for scene in new.scenes.values()) else None
    plots = (plot for cell in cells.values() if isinstance(cell, Edits) for plot in cell.plots)
    for plot in plots:
        if land is None:
            yield "the land, which the player has changed"
            return
        if plot.ground not in land.tile_numbers:
            yield f"the tile {plot.ground!r}, which the player has worked on"
        for id_ in plot.stack:
            if id_ not in land.thing_numbers:
                yield f"the thing {id_!r}, which the player has built or worked on"
            elif (height := len(plot.stack)) > 1:
                if (block := land.thing(id_).block) is None:
                    yield f"the block of {id_!r}, which the player has built with"
                elif block.stable_height < height:
                    yield f"the stability of {id_!r}, which the player has stacked {height} high"


def carry(old: Content, new: Content, cells: dict[str, Any]) -> None:
    """If other land would now be generated, visited chunks follow. The player's edits stay."""
    if makings(old) != makings(new):
        for key in [key for key in cells if key.startswith("chunk/")]:
            del cells[key]
        country = cells.get(COUNTRY)
        if country and not (new.land and new.land.template(country.template)):
            del cells[COUNTRY]


def open_land_near(terrain: Terrain, tile: Tile) -> Tile | None:
    """For a tile off the map: itself, or the nearest that can be stood on."""
    if not terrain.is_wild(tile):
        return None
    around = ((tile[0] + dx, tile[1] + dy) for dy in _SEARCHED for dx in _SEARCHED)
    open_ = (at for at in around if terrain.is_wild(at) and not terrain.flags(at))
    return min(open_, key=lambda at: distance(at, tile), default=None)
