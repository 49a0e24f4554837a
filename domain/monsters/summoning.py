"""Monsters that an effect, a boss or the console calls up."""

from attrs import evolve

from domain.combat.aiming import ahead
from domain.combat.cells import (
    DOCKET,
    NOTHING_DUE,
)
from domain.combat.commands import Spawn
from domain.combat.language import SpawnMonster
from domain.combat.roster import keep_awake
from domain.combat.skills import require_combat
from domain.draft import Draft, Refused
from domain.land.edits import terrain_here
from domain.monsters.dens import follow_the_player
from domain.monsters.spawning import room_around, spawn
from domain.space.cells import PLAYER, UNIT, Actor, centre

_AHEAD = 4 * UNIT


def summon(draft: Draft, effect: SpawnMonster, *, stirring: bool = True) -> int:
    """Gives how many there was room for. `stirring` counts as something that the player did."""
    follow_the_player(draft)
    player: Actor = draft[PLAYER]
    terrain = terrain_here(draft)
    x, y = ahead(player.at(draft.now), player.facing, _AHEAD)
    tiles = room_around(draft, terrain, effect.at or (x // UNIT, y // UNIT), effect.count)
    for tile in tiles:
        spawn(draft, effect.monster, *centre(tile), effect.rank)
    if tiles and stirring:
        draft[DOCKET] = evolve(draft.get(DOCKET, NOTHING_DUE), stirred=draft.now)
        keep_awake(draft)
    return len(tiles)


def spawn_by_hand(draft: Draft, command: Spawn) -> None:
    if command.monster not in require_combat(draft).monsters:
        raise Refused("unknown_monster", f"There is no monster {command.monster!r}.")
    at = None if command.x is None or command.y is None else (command.x, command.y)
    effect = SpawnMonster(monster=command.monster, count=command.count, rank=command.rank, at=at)
    if not summon(draft, effect):
        raise Refused("blocked", "There is no room for it there.")
