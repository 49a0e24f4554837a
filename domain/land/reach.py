"""Which cells of the land the player can lay hands on."""

from attrs import evolve

from domain.draft import Draft, Refused
from domain.land.terrain import Terrain
from domain.shapes import Tile
from domain.space.angles import apart, bearing, direction, length
from domain.space.cells import PLAYER, STEERING, UNIT, Actor, centre
from domain.space.readiness import require_free

REACH = 2
"""Cells, along each axis."""


def ahead(player: Actor) -> Tile:
    """The cell that the player faces, and does not overlap."""
    dx, dy = direction(player.facing)
    longer = max(abs(dx), abs(dy)) * 3 // 4
    x, y = player.x + dx * UNIT // longer, player.y + dy * UNIT // longer
    return x // UNIT, y // UNIT


def at_hand(player: Actor) -> list[Tile]:
    """The player's cell and the eight around it, those nearest and most in front first."""

    def awkwardness(tile: Tile) -> int:
        x, y = centre(tile)
        dx, dy = x - player.x, y - player.y
        return length(dx, dy) + apart(bearing(dx, dy), player.facing) * UNIT // 60

    x, y = player.tile
    return sorted(((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)), key=awkwardness)


def face(draft: Draft, terrain: Terrain, tile: Tile) -> None:
    """Turn to a cell of the land, or refuse."""
    require_free(draft)
    player: Actor = draft[PLAYER]
    if terrain.scene.land is None:
        raise Refused("no_land", "That can be done only on open land.")
    if max(abs(tile[0] - player.tile[0]), abs(tile[1] - player.tile[1])) > REACH:
        raise Refused("out_of_reach", f"{list(tile)} is not in reach.")
    del draft[STEERING]
    if tile != player.tile:
        x, y = centre(tile)
        draft[PLAYER] = evolve(player, facing=bearing(x - player.x, y - player.y))


def require_wild(terrain: Terrain, tile: Tile) -> None:
    if not terrain.is_wild(tile):
        raise Refused("in_town", "The town is not yours to change.")
