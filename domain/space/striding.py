"""The player's free movement: any heading, running and jumping.

It goes in legs. Each is a `Motion` that ends at the first side of a cell that it crosses, so the
player holds at most two cells that lie side by side, as in a step on the grid.
"""

from attrs import evolve

from domain.body.api import legs
from domain.clock.pace import ceil_div
from domain.combat.timing import pace_in_a_fight
from domain.commands import Jump, Walk
from domain.draft import Draft, Refused
from domain.land.edits import terrain_here
from domain.land.terrain import Terrain
from domain.space.angles import direction
from domain.space.cells import (
    GROUNDED,
    PLAYER,
    STANCE,
    STEERING,
    UNIT,
    Actor,
    Motion,
    Stance,
    Steering,
)
from domain.space.definitions import Entity, Scene
from domain.space.doors import push_door
from domain.space.footsteps import JUMP_MS, find_level, put_down, tread
from domain.space.grid import holders
from domain.space.readiness import require_attention, require_no_dialogue, require_unseated
from domain.space.sweep import RADIUS, STRETCH, Box, boxes_around, fence, push

HOLD_MS = 300_000
"""A heading is let go after so long, or one `advance` could cross a continent."""

_FACE_TO_FACE = UNIT // 8
"""Whoever comes so straight at a person means to talk, and stops."""


class _Person(Box):
    """The fence round someone who can move."""


def _require_legs(draft: Draft) -> None:
    if draft.content.gait is None:
        raise Refused("no_free_movement", "In this game, one moves from cell to cell.")
    require_attention(draft)
    require_unseated(draft)
    require_no_dialogue(draft)


def walk(draft: Draft, command: Walk) -> None:
    if command.heading is None:
        del draft[STEERING]
    else:
        _require_legs(draft)
        until, facing = draft.now + HOLD_MS, draft[PLAYER].facing
        draft[STEERING] = Steering(0, 0, bool(command.run), command.heading, until, facing)
    halt(draft)


def jump(draft: Draft, _: Jump) -> None:
    _require_legs(draft)
    if draft.get(STANCE, GROUNDED).airborne:
        raise Refused("in_the_air", "You are in the air.")
    if not speed_share(draft):
        raise Refused("rooted", "You cannot move just now.")
    halt(draft)
    level = draft.get(STANCE, GROUNDED).level
    draft[STANCE] = Stance(level, level, draft.now, airborne=True)
    draft.report("jump.started")


def come_down(draft: Draft) -> None:
    """End a jump that is due to, and fall if what was underfoot is gone."""
    stance: Stance = draft.get(STANCE, GROUNDED)
    if stance.airborne and stance.since + JUMP_MS <= draft.now:
        halt(draft)
        terrain = terrain_here(draft)
        find_level(draft, terrain)
        draft.report("jump.landed")
        tread(draft, terrain, None)
    elif stance.level and not stance.airborne:
        find_level(draft, terrain_here(draft))


def halt(draft: Draft) -> None:
    """Stop the player where they are. A heading that is held is taken up again, as things are."""
    player: Actor = draft[PLAYER]
    if player.motion and draft.content.gait:
        x, y = player.at(draft.now)
        boxes = _boxes(draft, terrain_here(draft), player)
        put_down(draft, *push(boxes, player.x, player.y, x - player.x, y - player.y))


def speed_share(draft: Draft) -> int:
    """Per cent of the player's full speed, whatever the ground. Call `halt` when it changes."""
    return legs(draft.content, draft) * pace_in_a_fight(draft) // 100


def stride(draft: Draft, held: Steering) -> bool:
    """Begin the next leg if the way is free, and say whether anything came of it."""
    assert held.heading is not None and draft.content.gait is not None
    try:
        _require_legs(draft)
    except Refused:
        held = evolve(held, until=draft.now)
    if held.until <= draft.now:
        del draft[STEERING]
        return False
    assert held.heading is not None
    if not (share := speed_share(draft)):
        return False
    player, terrain = draft[PLAYER], terrain_here(draft)
    if player.facing != held.heading:
        player = draft[PLAYER] = evolve(player, facing=held.heading)
    if door := _door_ahead(terrain.scene, player):
        return push_door(draft, door)
    x, y, span = _leg(_boxes(draft, terrain, player), player)
    if (x, y) == (player.x, player.y):
        return False
    gait, stance = draft.content.gait, draft.get(STANCE, GROUNDED)
    kind = terrain.underfoot(player.tile)
    pace = kind.pace if kind and not (stance.airborne or stance.level) else 100
    a_second = (gait.run if held.sprint else gait.walk) * share * pace * UNIT // 100**3
    ms = max((span * 1000 + a_second // 2) // (a_second or 1), 1)
    motion = Motion(x, y, draft.now, draft.now + ms)
    draft[PLAYER] = Actor(player.scene, player.x, player.y, player.facing, motion)
    return True


def drive(draft: Draft, heading: int, a_second: int) -> bool:
    """Begin a leg that is not of the player's own walking, and that does not turn them."""
    try:
        _require_legs(draft)
    except Refused:
        return False
    player: Actor = draft[PLAYER]
    x, y, span = _leg(_boxes(draft, terrain_here(draft), player), evolve(player, facing=heading))
    if (x, y) != (player.x, player.y):
        motion = Motion(x, y, draft.now, draft.now + max(span * 1000 // (a_second or 1), 1))
        draft[PLAYER] = Actor(player.scene, player.x, player.y, player.facing, motion)
    return (x, y) != (player.x, player.y)


def _boxes(draft: Draft, terrain: Terrain, player: Actor) -> list[Box]:
    boxes = boxes_around(terrain, player.x, player.y, draft.get(STANCE, GROUNDED).clearance)
    scene, (x, y) = terrain.scene, player.tile
    if -1 <= x <= scene.map.width and -1 <= y <= scene.map.height:
        for at in ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy):
            if at in scene.portal_at:
                boxes.append(fence(at))
            elif ids := holders(draft, scene, at):
                is_person = all(draft.content.entities[id_].movable for id_ in ids)
                boxes.append(_Person(*fence(at)) if is_person else fence(at))
    return boxes


def _door_ahead(scene: Scene, player: Actor) -> Entity | None:
    """The portal that the player is up against, and heading into."""
    (dx, dy), here = direction(player.facing), player.tile
    reach_x, reach_y = (
        (RADIUS + 1) * (1 if d > 0 else -1) * (abs(d) > UNIT // 3) for d in (dx, dy)
    )
    for tile in (((player.x + reach_x) // UNIT, here[1]), (here[0], (player.y + reach_y) // UNIT)):
        if tile != here and tile in scene.portal_at and scene.map.is_edge_open(here, tile):
            return scene.portal_at[tile]
    return None


def _leg(boxes: list[Box], player: Actor) -> tuple[int, int, int]:
    """Where the leg ends, and the distance that it takes as long as."""
    x, y, (dx, dy), span = player.x, player.y, direction(player.facing), UNIT
    left, top, right, bottom = min(x, x + dx), min(y, y + dy), max(x, x + dx), max(y, y + dy)
    if any(b.left < right and left < b.right and b.top < bottom and top < b.bottom for b in boxes):
        dx, dy, span = dx * STRETCH // UNIT, dy * STRETCH // UNIT, STRETCH
        to_x, to_y = _round_about(boxes, x, y, dx, dy) or push(boxes, x, y, dx, dy)
        dx, dy = to_x - x, to_y - y
    # The least share of the move, in 65536ths, that takes it into another cell.
    gaps = ((UNIT - at % UNIT if d > 0 else at % UNIT + 1, abs(d)) for at, d in ((x, dx), (y, dy)))
    share = min([UNIT, *(ceil_div(gap * UNIT, d) for gap, d in gaps if d)])
    dx, dy = (d * share // UNIT if d > 0 else -(-d * share // UNIT) for d in (dx, dy))
    to_x, to_y = push(boxes, x, y, dx, dy)
    if to_x // UNIT != x // UNIT and to_y // UNIT != y // UNIT:
        to_y = y // UNIT * UNIT + (UNIT - 1 if dy > 0 else 0)
    return to_x, to_y, span * share // UNIT


def _round_about(boxes: list[Box], x: int, y: int, dx: int, dy: int) -> tuple[int, int] | None:
    """Someone who walks nearly square into a trunk or a person steps round the nearer side."""
    for box in boxes:
        left, top, right, bottom = box
        if isinstance(box, _Person) or right - left not in (UNIT + 1, UNIT + 2 * RADIUS):
            if abs(dx) > abs(dy) and x == (left if dx > 0 else right) and top < y < bottom:
                return push(boxes, x, y, 0, _aside(box, y, top, bottom))
            if abs(dy) > abs(dx) and y == (top if dy > 0 else bottom) and left < x < right:
                return push(boxes, x, y, _aside(box, x, left, right), 0)
    return None


def _aside(box: Box, at: int, low: int, high: int) -> int:
    if isinstance(box, _Person) and abs(2 * at - low - high) < 2 * _FACE_TO_FACE:
        return 0
    return max(low - at, -STRETCH) if at - low < high - at else min(high - at, STRETCH)
