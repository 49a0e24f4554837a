"""Bringing monsters into the player's scene, and taking them out of the world."""

from collections.abc import Collection, Iterator
from itertools import islice

from attrs import evolve

from domain.combat.cells import (
    FRAY,
    NO_FRAY,
    Fighter,
    Fray,
    body_key,
    fighter_key,
    monster_id,
    wounds_key,
)
from domain.combat.language import MAX_MONSTERS
from domain.combat.roster import place_of, rules_of
from domain.draft import Draft
from domain.land.solidity import NO_WALK
from domain.land.terrain import Terrain
from domain.missiles.ailments import cure
from domain.monsters.cells import Brain, brain_key
from domain.shapes import Tile
from domain.space.angles import bearing
from domain.space.cells import PLAYER, UNIT, Actor

_MOST_RINGS = 16


def spawn(
    draft: Draft,
    kind: str,
    x: int,
    y: int,
    rank: str | None = None,
    *,
    den: str = "",
    facing: int | None = None,
) -> str:
    """At a point. By default it faces the player."""
    fray: Fray = draft.get(FRAY, NO_FRAY)
    player: Actor = draft[PLAYER]
    id_ = monster_id(kind, fray.spawned + 1)
    facing = bearing(player.x - x, player.y - y) if facing is None else facing
    draft[FRAY] = evolve(
        fray, scene=player.scene, living=(*fray.living, id_), spawned=fray.spawned + 1
    )
    draft[body_key(id_)] = Actor(player.scene, x, y, facing)
    draft[fighter_key(id_)] = Fighter(rank or rules_of(draft.content).kinds[kind].rank)
    draft[brain_key(id_)] = Brain((x // UNIT, y // UNIT), den=den)
    draft.report("monster.spawned", monsterId=kind, fighter=id_)
    return id_


def _rings(middle: Tile) -> Iterator[Tile]:
    for ring in range(_MOST_RINGS):
        span = range(-ring, ring + 1)
        around = ((dx, dy) for dy in span for dx in span if ring in (abs(dx), abs(dy)))
        for dx, dy in sorted(around, key=lambda at: abs(at[0]) + abs(at[1])):
            yield middle[0] + dx, middle[1] + dy


def room_around(draft: Draft, terrain: Terrain, middle: Tile, count: int) -> list[Tile]:
    """The free cells nearest to one, on the same side of the town's edge. There may be too few."""
    fray: Fray = draft.get(FRAY, NO_FRAY)
    places = (place_of(draft[key], draft.now) for key in (PLAYER, *map(body_key, fray.living)))
    taken, wild = {(x // UNIT, y // UNIT) for x, y in places}, terrain.is_wild(middle)
    free = (
        tile
        for tile in _rings(middle)
        if tile not in taken and terrain.is_wild(tile) == wild and not terrain.flags(tile) & NO_WALK
    )
    room = MAX_MONSTERS - len(fray.living) - len(fray.elsewhere)
    return list(islice(free, max(0, min(count, room))))


def remove(draft: Draft, ids: Collection[str]) -> None:
    if not ids:
        return
    for id_ in ids:
        cure(draft, id_)
        for key in (body_key, fighter_key, wounds_key, brain_key):
            del draft[key(id_)]
    fray: Fray = draft[FRAY]
    living, fallen, elsewhere = (
        tuple(id_ for id_ in listed if id_ not in ids)
        for listed in (fray.living, fray.fallen, fray.elsewhere)
    )
    draft[FRAY] = Fray(fray.scene, living, fallen, elsewhere, fray.spawned)
