"""Entities that walk a scripted route, and leave through a portal at its end."""

from attrs import evolve

from domain.draft import Draft, Refused
from domain.shapes import Tile
from domain.space.cells import (
    NOBODY,
    PLAYER,
    WALKERS,
    Actor,
    Roster,
    Route,
    actor_key,
    roamers_key,
    route_key,
)
from domain.space.definitions import Scene
from domain.space.grid import distance, holder, standing, stepping
from domain.story.conditions import holds
from domain.story.definitions import MoveEntity


def start_route(draft: Draft, order: MoveEntity) -> None:
    content, entity_id = draft.content, order.entity
    actor: Actor = draft[actor_key(entity_id)]
    name = content.entities[entity_id].name
    if actor.scene != draft[PLAYER].scene:
        raise Refused("entity_left", f"{name} is not here.")
    if draft.get(route_key(entity_id)):
        raise Refused("entity_busy", f"{name} is already on the way somewhere.")
    strayed = order.via is not None and content.home[order.via].id != actor.scene
    if strayed or distance(actor.tile, order.path[0]) != 1:
        raise Refused("off_route", f"{name} is not at the start of that route.")
    draft[route_key(entity_id)] = Route(order.path, order.via, order.arrival)
    _enrol(draft, WALKERS, entity_id)
    _enrol(draft, roamers_key(actor.scene), entity_id)
    follow_route(draft, entity_id)


def follow_route(draft: Draft, entity_id: str) -> bool:
    """Do what a walker can do at this instant, and say whether that was anything."""
    key = actor_key(entity_id)
    before: Actor = draft[key]
    actor, route = before, draft[route_key(entity_id)]
    if actor.motion:
        if actor.motion.end > draft.now:
            return False
        actor = draft[key] = standing(actor.scene, actor.motion.tile, actor.facing)
        route = draft[route_key(entity_id)] = evolve(route, tiles=route.tiles[1:])
    if route.tiles:
        _try_step(draft, entity_id, actor, route)
    elif route.via is None or _try_transit(draft, entity_id, actor, route):
        del draft[route_key(entity_id)]
        _strike(draft, WALKERS, entity_id)
        draft.report("route.finished", entityId=entity_id, sceneId=draft[key].scene)
    return draft[key] is not before


def _is_free(draft: Draft, scene: Scene, tile: Tile, mover: str) -> bool:
    return holder(draft, scene, tile) in (None, mover) and not draft[PLAYER].holds(scene.id, tile)


def _try_step(draft: Draft, entity_id: str, actor: Actor, route: Route) -> None:
    scene, target = draft.content.scenes[actor.scene], route.tiles[0]
    leaving = route.via is not None and len(route.tiles) == 1
    if (
        target in scene.map.exits(actor.tile)
        and (leaving or target not in scene.anchor_tiles)
        and _is_free(draft, scene, target, entity_id)
    ):
        draft[actor_key(entity_id)] = stepping(actor, target, draft.now, draft.content.step_ms)


def _try_transit(draft: Draft, entity_id: str, actor: Actor, route: Route) -> bool:
    content = draft.content
    assert route.via is not None and route.arrival is not None
    door = content.entities[route.via]
    assert door.portal is not None
    destination = content.scenes[door.portal.scene]
    anchor = destination.anchors[route.arrival]
    if not (
        content.scenes[actor.scene].map.is_edge_open(actor.tile, door.position)
        and holds(content, draft, content.interactions[door.id].choices[0].when)
        and _is_free(draft, destination, anchor, entity_id)
    ):
        return False
    draft[actor_key(entity_id)] = standing(destination.id, anchor, actor.facing)
    _strike(draft, roamers_key(actor.scene), entity_id)
    _enrol(draft, roamers_key(destination.id), entity_id)
    return True


def _enrol(draft: Draft, key: str, entity_id: str) -> None:
    ids = draft.get(key, NOBODY).ids
    if entity_id not in ids:
        draft[key] = Roster(tuple(sorted((*ids, entity_id), key=draft.content.rank.__getitem__)))


def _strike(draft: Draft, key: str, entity_id: str) -> None:
    ids = tuple(id_ for id_ in draft[key].ids if id_ != entity_id)
    draft[key] = Roster(ids) if ids else None
