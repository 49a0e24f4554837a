"""Townsfolk on their way: from scene to scene, round each other, and never stuck.

Someone who is hindered steps aside or waits. After `PATIENCE` such steps they squeeze past, sharing
a tile for a moment, so every journey ends.
"""

from attrs import evolve

from domain.draft import Draft
from domain.people.cells import Plan, plan_key
from domain.people.plans import set_plan
from domain.shapes import Tile
from domain.space.cells import PLAYER, SEATED, Actor, actor_key, footing
from domain.space.definitions import Place, Scene
from domain.space.grid import (
    begin_step,
    facing_towards,
    holders,
    is_free,
    land_and_step,
    place,
    standing,
)
from domain.space.paths import find_path
from domain.space.ways import Leg

PATIENCE = 3
_NEAR = 3
"""Within this many steps, someone whose goal is taken settles for a tile beside it."""


def travel(draft: Draft, id_: str, actor: Actor, plan: Plan, *, exact: bool = False) -> bool:
    """Take the next step, and say whether the journey is over. It is also over if there is no way.

    With `exact`, the goal is a door to vanish through, and may be shared.
    """
    content = draft.content
    while True:
        assert plan.scene is not None and plan.goal is not None
        scene, tile = content.scenes[actor.scene], actor.tile
        leg = content.ways.leg(scene, tile, plan.scene, plan.goal)
        if leg is None:
            return not _step_off(draft, id_, actor, scene)
        left = leg.distances[tile[1] * scene.map.width + tile[0]]
        may_settle = left <= _NEAR and leg.door is None and not exact
        if may_settle and _is_taken(draft, scene, plan.goal, id_, left):
            goal = free_tile_near(draft, scene, plan.goal, id_)
            if goal != plan.goal:
                set_plan(draft, id_, plan := evolve(plan, goal=goal, hindered=0, closest=0))
                continue
        if left:
            _step(draft, id_, actor, plan, leg, left)
            return False
        if leg.door is None:
            return True
        if not _go_through(draft, id_, actor, plan, leg.door):
            return False
        actor, plan = draft[actor_key(id_)], draft[plan_key(id_)]


def walk_on(draft: Draft, id_: str, actor: Actor, plan: Plan) -> bool:
    """Land and take the next step, if `travel` would do no more than that, and say whether."""
    assert actor.motion is not None and plan.scene is not None and plan.goal is not None
    content, tile = draft.content, actor.motion.tile
    scene = content.scenes[actor.scene]
    leg = content.ways.leg(scene, tile, plan.scene, plan.goal)
    if leg is None or plan.hindered:
        return False
    distances, width = leg.distances, scene.map.width
    left = distances[tile[1] * width + tile[0]]
    if left > (0 if leg.door else _NEAR):
        for to in scene.map.exits(tile):
            if distances[to[1] * width + to[0]] < left and is_free(draft, scene, to, id_):
                land_and_step(draft, id_, actor, tile, to)
                return True
    return False


def _step_off(draft: Draft, id_: str, actor: Actor, scene: Scene) -> bool:
    """A scripted route can end where a thing was picked up, which lies on nobody's way."""
    ways_off = () if scene.is_open(actor.tile) else scene.map.exits(actor.tile)
    to = next(filter(scene.is_open, ways_off), None)
    if to:
        begin_step(draft, id_, actor, to)
    return to is not None


def _step(draft: Draft, id_: str, actor: Actor, plan: Plan, leg: Leg, left: int) -> None:
    scene, tile = draft.content.scenes[actor.scene], actor.tile
    distances, width = leg.distances, scene.map.width
    if plan.hindered and left < plan.closest:
        set_plan(draft, id_, plan := plan.held_up(0, 0))
    onward = [to for to in scene.map.exits(tile) if distances[to[1] * width + to[0]] < left]
    if plan.hindered:  # Turning back would undo a step aside.
        onward.sort(key=lambda to: (facing_towards(tile, to) - actor.facing) % 360 == 180)
    for to in onward:
        if is_free(draft, scene, to, id_):
            begin_step(draft, id_, actor, to)
            return
    if plan.hindered >= PATIENCE:
        begin_step(draft, id_, actor, onward[0])
    elif aside := _way_round(draft, id_, scene, tile, leg):
        _lose_a_step(draft, id_, plan, left, wait=False)
        begin_step(draft, id_, actor, aside)
    else:
        _lose_a_step(draft, id_, plan, left, wait=True)


def _lose_a_step(draft: Draft, id_: str, plan: Plan, left: int, *, wait: bool) -> None:
    wake_ms = draft.now + draft.content.step_ms if wait else None
    closest = plan.closest if plan.hindered else left
    set_plan(draft, id_, plan.held_up(plan.hindered + 1, closest, wake_ms))


def _way_round(draft: Draft, id_: str, scene: Scene, tile: Tile, leg: Leg) -> Tile | None:
    def steps_from(at: Tile) -> int:
        return leg.distances[at[1] * scene.map.width + at[0]]

    for aside in scene.map.exits(tile):
        if scene.is_open(aside) and is_free(draft, scene, aside, id_):
            for to in scene.map.exits(aside):
                if (
                    to != tile
                    and steps_from(to) < steps_from(aside)
                    and is_free(draft, scene, to, id_)
                ):
                    return aside
    return None


def _go_through(draft: Draft, id_: str, actor: Actor, plan: Plan, door: Place) -> bool:
    beyond = draft.content.scenes[door.scene]
    anchor = beyond.anchors[door.anchor]
    if plan.hindered < PATIENCE and not is_free(draft, beyond, anchor, id_):
        _lose_a_step(draft, id_, plan, 0, wait=True)
        return False
    place(draft, id_, standing(beyond.id, anchor, actor.facing, actor.pose))
    if plan.hindered:
        set_plan(draft, id_, plan.held_up(0, 0))
    return True


def _is_taken(draft: Draft, scene: Scene, tile: Tile, id_: str, left: int) -> bool:
    """Someone else stays there, as opposed to passing through."""
    player, seated = draft[PLAYER], draft.get(SEATED)
    # A player who is stepping off it may yet cancel the step.
    stays = player.motion is None or left == 0
    if player.scene == scene.id and stays and tile == footing(player, seated):
        return True
    return any(other != id_ and _stays(draft, other) for other in holders(draft, scene, tile))


def _stays(draft: Draft, id_: str) -> bool:
    plan: Plan | None = draft.get(plan_key(id_))
    on_the_way = plan is not None and plan.goal is not None and not plan.stalled
    return draft[actor_key(id_)].motion is None and not on_the_way


class _RoomToStand:
    def __init__(self, draft: Draft, scene: Scene, id_: str, in_passage: bool) -> None:
        self._draft, self._scene, self._id, self._in_passage = draft, scene, id_, in_passage

    def __contains__(self, tile: object) -> bool:
        scene = self._scene
        assert isinstance(tile, tuple)
        spare = tile not in scene.anchor_tiles and tile not in scene.portal_at
        out_of_the_way = spare and (self._in_passage or not scene.map.is_passage(tile))
        return out_of_the_way and is_free(self._draft, scene, tile, self._id)


def free_tile_near(draft: Draft, scene: Scene, tile: Tile, id_: str) -> Tile:
    """The nearest tile to stay on, in a doorway only at need; the given one if the room is full."""
    for in_passage in (False, True):
        room = _RoomToStand(draft, scene, id_, in_passage)
        if (path := find_path(scene.map, tile, room, scene.fixed_tiles)) is not None:
            return path[-1] if path else tile
    return tile
