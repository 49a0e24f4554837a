"""Where monsters come from: a scene's placements, and the plots of the wilderness.

What a plot holds is a function of the seed, the plot and the hour. Dens are filled, and far
monsters leave, when the player comes into another plot. So standing still spawns nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from domain.chance import number
from domain.clock.cells import CLOCK, SEED
from domain.combat.cells import FRAY, NO_FRAY, Fighter, Fray, body_key, fighter_key
from domain.combat.definitions import listed
from domain.combat.roster import place_of, rules_of, schedule
from domain.draft import Draft
from domain.land.edits import terrain_here
from domain.land.solidity import NO_WALK
from domain.land.terrain import Terrain
from domain.monsters.cells import HAUNTS, Haunts, brain_key
from domain.monsters.definitions import Habitat
from domain.monsters.spawning import remove, room_around, spawn
from domain.shapes import HOUR_SECONDS, Tile, seconds_of, within_hours
from domain.space.angles import length
from domain.space.cells import PLAYER, UNIT, Actor, centre

PLOT = 12
NEAREST, FARTHEST, LEAVING = 20, 46, 64
"""Map cells from the player: the band in which plots fill, and where monsters leave the world."""
OUTSKIRTS = 8
"""No plot spawns so near to the town."""
MOST_WILD = 40

_SLACK = PLOT * 3 // 4
"""No cell of a plot is further from its middle."""
_NOWHERE = Haunts()
_WILD = "@"
"""Marks the name of a plot's den, and comes before its hour."""


class Brood(NamedTuple):
    tile: Tile
    monster: str
    size: int
    elite: bool
    facing: int


def follow_the_player(draft: Draft) -> None:
    player: Actor = draft[PLAYER]
    haunts: Haunts = draft.get(HAUNTS, _NOWHERE)
    plot = player.x // UNIT // PLOT, player.y // UNIT // PLOT
    if haunts.scene != player.scene:
        _change_scene(draft, player.scene)
    elif haunts.plot == plot:
        return
    draft[HAUNTS] = Haunts(player.scene, plot, draft.get(HAUNTS, _NOWHERE).dens)
    fill_dens(draft)


def _change_scene(draft: Draft, scene: str) -> None:
    """Those with a den go back to it. Those that were summoned wait where they are."""
    fray: Fray = draft.get(FRAY, NO_FRAY)
    if not (fray.living or fray.fallen or fray.elsewhere):
        return
    dismiss(draft, [id_ for id_ in fray.living if draft[brain_key(id_)].den])
    remove(draft, fray.fallen)
    fray = draft[FRAY]
    for id_ in fray.living:
        actor: Actor = draft[body_key(id_)]
        draft[body_key(id_)] = Actor(actor.scene, *place_of(actor, draft.now), actor.facing)
        draft[fighter_key(id_)] = Fighter(draft[fighter_key(id_)].rank)
    ids = (*fray.elsewhere, *fray.living)
    here = tuple(id_ for id_ in ids if draft[body_key(id_)].scene == scene)
    draft[FRAY] = Fray(scene, here, (), tuple(x for x in ids if x not in here), fray.spawned)


def dismiss(draft: Draft, ids: list[str]) -> None:
    dens = [draft[brain_key(id_)].den for id_ in ids]
    remove(draft, ids)
    for den in dict.fromkeys(dens):
        vacate(draft, den, slain=False)


def vacate(draft: Draft, den: str, *, slain: bool) -> None:
    """A den that is left empty is free at once, or if its last was slain, later or never."""
    if not den or any(draft[brain_key(id_)].den == den for id_ in draft[FRAY].living):
        return
    haunts: Haunts = draft[HAUNTS]
    dens, placement = dict(haunts.dens), rules_of(draft.content).placements.get(den)
    if not slain:
        dens.pop(den, None)
    elif placement and placement.return_seconds:
        dens[den] = back = draft.now + placement.return_seconds * 1000
        schedule(draft, back, "")
    draft[HAUNTS] = evolve(haunts, dens=tuple(dens.items()))


def _cells_apart(a: Tile, b: Tile) -> int:
    return length(a[0] - b[0], a[1] - b[1])


def fill_dens(draft: Draft) -> None:
    combat, terrain, here = rules_of(draft.content), terrain_here(draft), draft[PLAYER].tile
    living = draft.get(FRAY, NO_FRAY).living
    homed = [id_ for id_ in living if draft[brain_key(id_)].den]
    dismiss(draft, [x for x in homed if _cells_apart(draft[body_key(x)].tile, here) > LEAVING])
    hour = draft[CLOCK].story_time // HOUR_SECONDS
    dens = {
        den: back
        for den, back in draft[HAUNTS].dens
        if (den.endswith(f"{_WILD}{hour}") if _WILD in den else back is None or back > draft.now)
    }
    for den, row in combat.placements.items():
        near = not terrain.scene.land or _cells_apart((row.x, row.y), here) <= FARTHEST
        if row.scene == terrain.scene.id and near and den not in dens:
            for tile in room_around(draft, terrain, (row.x, row.y), row.count):
                dens[den] = None
                spawn(draft, row.monster, *centre(tile), row.rank, den=den)
    for den, brood in _broods(draft, terrain, hour, dens) if terrain.scene.land else ():
        for n, tile in enumerate(room_around(draft, terrain, brood.tile, brood.size)):
            rank, dens[den] = "elite" if brood.elite and not n else None, None
            spawn(draft, brood.monster, *centre(tile), rank, den=den, facing=brood.facing)
    draft[HAUNTS] = evolve(draft[HAUNTS], dens=tuple(dens.items()))


def _broods(
    draft: Draft, terrain: Terrain, hour: int, dens: dict[str, int | None]
) -> Iterator[tuple[str, Brood]]:
    """Of the plots in the band about the player, but for those that are taken or cleared."""
    habitats, seed, here = rules_of(draft.content).habitats, draft[SEED].value, draft[PLAYER].tile
    living = (draft[brain_key(id_)].den for id_ in draft.get(FRAY, NO_FRAY).living)
    wild = [den.partition(_WILD)[0] for den in living if _WILD in den]
    room, span = MOST_WILD - len(wild), range(-FARTHEST // PLOT, FARTHEST // PLOT + 2)
    for plot in ((here[0] // PLOT + dx, here[1] // PLOT + dy) for dy in span for dx in span):
        middle = plot[0] * PLOT + PLOT // 2, plot[1] * PLOT + PLOT // 2
        if not NEAREST - _SLACK <= _cells_apart(middle, here) <= FARTHEST + _SLACK:
            continue
        name = f"{plot[0]},{plot[1]}"
        if room <= 0 or name in wild or f"{name}{_WILD}{hour}" in dens:
            continue
        brood = brood_of(habitats, terrain, seed, plot, hour)
        if brood and NEAREST <= _cells_apart(brood.tile, here) <= FARTHEST:
            room -= brood.size
            yield f"{name}{_WILD}{hour}", brood


def brood_of(
    habitats: tuple[Habitat, ...], terrain: Terrain, seed: int, plot: Tile, hour: int
) -> Brood | None:
    """The rows that suit a spot in the plot share one roll, in their order."""

    def roll(index: int, count: int) -> int:
        return number(seed, f"den/{plot[0]},{plot[1]}", hour * 8 + index, count)

    luck, story = roll(0, 1000), hour * HOUR_SECONDS
    if luck >= sum(row.chance for row in habitats):
        return None
    (x, y), map_ = (
        (plot[0] * PLOT + roll(1, PLOT), plot[1] * PLOT + roll(2, PLOT)),
        terrain.scene.map,
    )
    out = length(max(-x, 0, x - map_.width + 1), max(-y, 0, y - map_.height + 1))
    ground = terrain.tile_kind((x, y)) if out >= OUTSKIRTS else None
    if ground is None or terrain.flags((x, y)) & NO_WALK:
        return None
    for row in habitats:
        hours = row.from_ and row.until and (seconds_of(row.from_), seconds_of(row.until))
        suits = out >= row.beyond and (not row.tiles or ground.id in listed(row.tiles))
        if suits and (not hours or within_hours(story, *hours)) and (luck := luck - row.chance) < 0:
            size = row.least + roll(3, (row.most or row.least) - row.least + 1)
            return Brood((x, y), row.monster, size, roll(4, 100) < row.elite, roll(5, 360))
    return None
