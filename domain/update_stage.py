"""Putting everyone somewhere valid after a pack's scenes or people were edited."""

from typing import Any

from attrs import evolve

from domain.clock.pace import story_now
from domain.content import Content
from domain.land.cells import LABOUR
from domain.land.terrain import Terrain
from domain.land.update import makings, open_land_near
from domain.people import routines
from domain.people.acting import first_cells
from domain.people.cells import CHORE, PRACTICE, Plan, plan_key, till_key
from domain.shapes import Tile
from domain.space.cells import (
    OFF_STAGE,
    PLAYER,
    SEATED,
    STANCE,
    STEERING,
    Actor,
    Roster,
    actor_key,
    footing,
    roamers_key,
)
from domain.space.definitions import Entity, Scene
from domain.space.grid import distance, standing
from domain.story.cells import DIALOGUE
from domain.world import World

_RESTAGED = frozenset(
    {"actor", "plan", "part", "cover", "route", "roamers", SEATED, CHORE, STEERING, STANCE, LABOUR}
)


def _placement(entity: Entity) -> object:
    seat = entity.seat and (entity.seat.orientation, entity.seat.table)
    return (
        entity.id,
        entity.tiles,
        entity.position,
        entity.movable,
        entity.portal,
        seat,
        entity.seated_on,
    )


def _staging(content: Content) -> object:
    """All that decides where anyone can be, and what they are doing there."""
    scenes = [
        (
            s.id,
            s.map.width,
            s.map.height,
            s.map.collision,
            s.map.survey and s.map.survey.key,
            s.map.blocked_edges,
            s.anchors,
            [*map(_placement, s.entities)],
        )
        for s in content.scenes.values()
    ]
    taverns = {
        id_: (service.tables, service.counter, [dish.id for dish in service.menu])
        for id_, service in content.services.items()
    }
    programmes = {id_: len(show.pieces) for id_, show in content.performances.items()}
    land = makings(content), bool(content.gait)
    return scenes, content.schedules, content.routines, taverns, programmes, land


def restage(old: Content, new: Content, cells: dict[str, Any], fresh: World) -> bool:
    """Change `cells`, and say whether the townsfolk must think again.

    After an edit of words or looks, everyone carries on. After any other, all stop where they are,
    or as near as they can, and start the present part of their day again.
    """
    if _staging(old) == _staging(new):
        return False
    before = {key: cells.pop(key) for key in list(cells) if key.partition("/")[0] in _RESTAGED}
    story = story_now(new, cells)
    taken: set[tuple[str, Tile]] = set()
    movers = []
    for id_, entity in new.entities.items():
        key = actor_key(id_)
        was: Actor | None = before.get(key)
        if entity.movable:
            movers.append(id_)
        elif was and was.scene == OFF_STAGE and id_ not in old.townsfolk:
            cells[key] = evolve(fresh[key], scene=OFF_STAGE) if key in fresh else None
        else:
            taken.update((new.home[id_].id, tile) for tile in entity.tiles)
            cells[key] = fresh.get(key)

    def stood(scene: Scene, tile: Tile, facing: int) -> Actor:
        tile = _nearest_free(scene, tile, taken)
        taken.add((scene.id, tile))
        return standing(scene.id, tile, facing)

    player, seated = before[PLAYER], before.get(SEATED)
    scene, tile = new.scenes[player.scene], footing(player, seated)
    if wild := open_land_near(Terrain(new, cells, scene), tile):
        cells[PLAYER] = standing(scene.id, wild, player.facing)
    else:
        cells[PLAYER] = stood(scene, tile, player.facing)
    rosters: dict[str, list[str]] = {}
    for id_ in movers:
        actor = _carry_mover(old, new, id_, before, cells, story) or fresh[actor_key(id_)]
        if actor.scene != OFF_STAGE:
            actor = stood(new.scenes[actor.scene], actor.tile, actor.facing)
            rosters.setdefault(actor.scene, []).append(id_)
        cells[actor_key(id_)] = actor
    cells |= {roamers_key(scene_id): Roster(tuple(ids)) for scene_id, ids in rosters.items()}
    speaker = cells[DIALOGUE].entity
    if speaker is not None and (
        cells[actor_key(speaker)].scene != player.scene or speaker in new.schedules
    ):
        cells[DIALOGUE] = cells[DIALOGUE].closed()
    if (practice := cells.get(PRACTICE)) and cells[
        actor_key(practice.teacher)
    ].scene != player.scene:
        del cells[PRACTICE]
    return True


def _carry_mover(
    old: Content, new: Content, id_: str, before: dict[str, Any], cells: dict[str, Any], story: int
) -> Actor | None:
    """Where a mover is; None for where the pack places them. It sets the plans of townsfolk."""
    key = actor_key(id_)
    was: Actor | None = before.get(key)
    same = was and (old.home[id_].id, old.entities[id_].position) == (
        new.home[id_].id,
        new.entities[id_].position,
    )
    stays = was if same and was and was.scene in new.scenes else None
    if id_ not in new.townsfolk:
        return stays
    start = first_cells(new, id_, story)
    if id_ in new.services:
        cells.setdefault(till_key(id_), start[till_key(id_)])
    if id_ in new.schedules:
        plan: Plan | None = before.get(plan_key(id_))
        if stays and plan and id_ in old.schedules and stays.scene == new.schedules[id_].scene:
            cells[plan_key(id_)] = Plan(plan.doing, story)
            return stays
    elif stays:
        cells[plan_key(id_)] = Plan(routines.STAYING, story)
        return stays
    cells[plan_key(id_)] = start[plan_key(id_)]
    actor: Actor = start[key]
    return actor


def _nearest_free(scene: Scene, tile: Tile, taken: set[tuple[str, Tile]]) -> Tile:
    """An anchor is free floor in any valid scene; in a scene that is full, people share."""

    def is_free(at: Tile) -> bool:
        return scene.map.is_floor(at) and (scene.id, at) not in taken

    if is_free(tile):
        return tile
    if survey := scene.map.survey:
        floor = survey.open_near(tile, len(taken) + len(scene.anchors) + 1)
    else:
        tiles = [(x, y) for y in range(scene.map.height) for x in range(scene.map.width)]
        floor = [at for at in tiles if scene.map.is_floor(at)] or [tile]
    return min(
        floor, key=lambda at: (not is_free(at), at in scene.anchor_tiles, distance(at, tile))
    )
