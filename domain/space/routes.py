"""Entities that walk a scripted route, and leave through a portal at its end."""

from attrs import evolve

from domain.draft import Draft, Refused
from domain.people.cells import part_key, plan_key
from domain.space.cells import PLAYER, Actor, Route, actor_key, route_key
from domain.space.grid import begin_step, distance, is_free, place, standing
from domain.story.conditions import holds
from domain.story.definitions import MoveEntity


def start_route(draft: Draft, order: MoveEntity) -> None:
    content, entity_id = draft.content, order.entity
    actor: Actor = draft[actor_key(entity_id)]
    name, plan = content.entities[entity_id].name, draft.get(plan_key(entity_id))
    if actor.scene != draft[PLAYER].scene:
        raise Refused("entity_left", f"{name} is not here.")
    is_taken = draft.get(route_key(entity_id)) or draft.get(part_key(entity_id))
    if is_taken or (plan and plan.doing not in ("active", "staying")):
        raise Refused("entity_busy", f"{name} is already on the way somewhere.")
    strayed = order.via is not None and content.home[order.via].id != actor.scene
    if strayed or distance(actor.tile, order.path[0]) != 1:
        raise Refused("off_route", f"{name} is not at the start of that route.")
    draft[route_key(entity_id)] = Route(order.path, order.via, order.arrival)
    place(draft, entity_id, evolve(actor, pose=""))
    follow_route(draft, entity_id, landed=False)


def drop_route(draft: Draft, entity_id: str) -> None:
    del draft[route_key(entity_id)]
    if not ((plan := draft.get(plan_key(entity_id))) and plan.stalled):
        draft.index.stalled.discard(entity_id)


def follow_route(draft: Draft, entity_id: str, landed: bool) -> bool:
    """Go on if the way is free, and say whether the route is over."""
    actor: Actor = draft[actor_key(entity_id)]
    route: Route = draft[route_key(entity_id)]
    if landed:
        route = draft[route_key(entity_id)] = evolve(route, tiles=route.tiles[1:])
    if route.tiles:
        if _try_step(draft, entity_id, actor, route):
            draft.index.stalled.discard(entity_id)
            return False
    elif route.via is None or _try_transit(draft, entity_id, actor, route):
        drop_route(draft, entity_id)
        draft.report(
            "route.finished", entityId=entity_id, sceneId=draft[actor_key(entity_id)].scene
        )
        return True
    draft.index.stalled.add(entity_id)
    return False


def _try_step(draft: Draft, entity_id: str, actor: Actor, route: Route) -> bool:
    scene, target = draft.content.scenes[actor.scene], route.tiles[0]
    leaving = route.via is not None and len(route.tiles) == 1
    free = (
        target in scene.map.exits(actor.tile)
        and (leaving or target not in scene.anchor_tiles)
        and is_free(draft, scene, target, entity_id)
    )
    if free:
        begin_step(draft, entity_id, actor, target)
    return free


def _try_transit(draft: Draft, entity_id: str, actor: Actor, route: Route) -> bool:
    content = draft.content
    assert route.via is not None and route.arrival is not None
    door = content.entities[route.via]
    assert door.portal is not None
    destination = content.scenes[door.portal.scene]
    anchor = destination.anchors[route.arrival]
    free = (
        content.scenes[actor.scene].map.is_edge_open(actor.tile, door.position)
        and holds(content, draft, content.interactions[door.id].choices[0].when)
        and is_free(draft, destination, anchor, entity_id)
    )
    if free:
        place(draft, entity_id, standing(destination.id, anchor, actor.facing))
    return free
