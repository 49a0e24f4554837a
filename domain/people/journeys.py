"""Townsfolk on their way: from scene to scene, round each other, and never stuck.

Someone who is hindered steps aside or waits. After `PATIENCE` such steps they squeeze past, sharing
a tile for a moment, so every journey ends.
"""

from attrs import evolve

from domain.draft import Draft
from domain.people.cells import Plan
from domain.people.plans import set_plan
from domain.shapes import Tile
from domain.space.cells import PLAYER, Actor, actor_key
from domain.space.definitions import Scene
from domain.space.grid import begin_step, facing_towards, holders, is_free, place, standing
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
    assert plan.scene is not None and plan.goal is not None
    scene, tile = content.scenes[actor.scene], actor.tile
    leg = content.ways.leg(scene, tile, plan.scene, plan.goal)
    if leg is None:
        return True
    distances, width = leg.distances, scene.map.width
    left = distances[tile[1] * width + tile[0]]
    if left <= _NEAR and leg.door is None and not exact and _is_taken(draft, scene, plan.goal, id_):
        goal = free_tile_near(draft, scene, plan.goal, id_)
        if goal != plan.goal:
            set_plan(draft, id_, plan := evolve(plan, goal=goal, hindered=0, closest=0))
            return travel(draft, id_, actor, plan)
    if left == 0:
        return leg.door is None or _go_through(draft, id_, actor, plan, leg, exact)
    if plan.hindered and left < plan.closest:
        set_plan(draft, id_, plan := evolve(plan, hindered=0, closest=0))
    onward = [to for to in scene.map.exits(tile) if distances[to[1] * width + to[0]] < left]
    if plan.hindered:  # Turning back would undo a step aside.
        onward.sort(key=lambda to: (facing_towards(tile, to) - actor.facing) % 360 == 180)
    for to in onward:
        if is_free(draft, scene, to, id_):
            begin_step(draft, id_, actor, to)
            return False
    if plan.hindered >= PATIENCE:
        begin_step(draft, id_, actor, onward[0])
    elif aside := _way_round(draft, id_, scene, tile, leg):
        _lose_a_step(draft, id_, plan, left, wait=False)
        begin_step(draft, id_, actor, aside)
    else:
        _lose_a_step(draft, id_, plan, left, wait=True)
    return False


def _lose_a_step(draft: Draft, id_: str, plan: Plan, left: int, *, wait: bool) -> None:
    wake_ms = draft.now + draft.content.step_ms if wait else None
    closest = plan.closest if plan.hindered else left
    set_plan(draft, id_, evolve(plan, hindered=plan.hindered + 1, closest=closest, wake_ms=wake_ms))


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


def _go_through(draft: Draft, id_: str, actor: Actor, plan: Plan, leg: Leg, exact: bool) -> bool:
    assert leg.door is not None
    beyond = draft.content.scenes[leg.door.scene]
    anchor = beyond.anchors[leg.door.anchor]
    if plan.hindered < PATIENCE and not is_free(draft, beyond, anchor, id_):
        _lose_a_step(draft, id_, plan, 0, wait=True)
        return False
    place(draft, id_, actor := standing(beyond.id, anchor, actor.facing, actor.pose))
    if plan.hindered:
        set_plan(draft, id_, plan := evolve(plan, hindered=0, closest=0))
    return travel(draft, id_, actor, plan, exact=exact)


def _is_taken(draft: Draft, scene: Scene, tile: Tile, id_: str) -> bool:
    """Someone else stays there, as opposed to passing through."""
    others = [draft[actor_key(other)] for other in holders(draft, scene, tile) if other != id_]
    return any(
        other.motion is None and other.holds(scene.id, tile) for other in (draft[PLAYER], *others)
    )


class _RoomToStand:
    def __init__(self, draft: Draft, scene: Scene, id_: str) -> None:
        self._draft, self._scene, self._id = draft, scene, id_

    def __contains__(self, tile: object) -> bool:
        scene = self._scene
        assert isinstance(tile, tuple)
        spare = tile not in scene.anchor_tiles and tile not in scene.portal_at
        return spare and is_free(self._draft, scene, tile, self._id)


def free_tile_near(draft: Draft, scene: Scene, tile: Tile, id_: str) -> Tile:
    """The nearest tile that someone may stay on; the given one if the room is full."""
    path = find_path(scene.map, tile, _RoomToStand(draft, scene, id_), scene.fixed_tiles)
    return path[-1] if path else tile
