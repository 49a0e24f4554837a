"""What is true of every world and every step, whatever the pack and the commands.

Only the cells that a command changed are looked at, so a check costs about as much as the command.
Left unchecked: whether the outcome is the one that the pack's author meant.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import attrs

from domain.cells import CELL_TYPES
from domain.clock.cells import CLOCK, TIME, Clock
from domain.commands import Advance, Command, Move
from domain.content import Content
from domain.reduce import Outcome
from domain.space.cells import (
    NOBODY,
    OFF_STAGE,
    PLAYER,
    STEERING,
    Actor,
    actor_key,
    roamers_key,
)
from domain.space.grid import actors_in
from domain.story.cells import DIALOGUE, Dialogue, Progress, task_key
from domain.things.cells import CLUES, INVENTORY
from domain.things.holdings import MAX_COUNT
from domain.world import World

PLAIN_VALUES = "plain values"


class Violation(NamedTuple):
    invariant: str
    message: str


_Found = Iterator[Violation]


def in_world(content: Content, world: World, keys: Collection[str]) -> _Found:
    """What is wrong with some cells of a world. The first violation is the one to trust."""
    for key in keys:
        cell = world.get(key)
        if cell is not None and (
            type(cell) is not CELL_TYPES.get(key.partition("/")[0]) or not _is_plain(cell)
        ):
            message = f"{key} is {cell!r}: a cell has its key's type, and holds only int64, text"
            yield Violation(PLAIN_VALUES, f"{message}, bools and tuples")
    for key in keys:
        kind, _, name = key.partition("/")
        if check := _CELL_CHECKS.get(kind):
            yield from check(content, world, name)


def in_step(content: Content, before: World, command: Command, outcome: Outcome) -> _Found:
    """What is wrong with the outcome of a command, given a sound world before it."""
    world, changes, facts, refusal = outcome
    if not _is_plain(facts):
        yield Violation(PLAIN_VALUES, f"a fact holds more than int64 and text: {facts}")
    yield from in_world(content, world, changes)
    start, end = before[TIME].ms, world[TIME].ms
    if end < start or world[CLOCK].story_time < before[CLOCK].story_time:
        yield Violation("time never goes back", f"{before[CLOCK]} became {world[CLOCK]}")
    if isinstance(command, Advance) and end != start + command.ms:
        yield Violation("an advance is exact", f"time went from {start} to {end}")
    if facts and (times := [start, *(fact.time_ms for fact in facts), end]) != sorted(times):
        yield Violation("facts are in order", f"from {start} to {end} ms they are at {times[1:-1]}")
    if refusal:
        turned = {PLAYER: attrs.evolve(before[PLAYER], facing=world[PLAYER].facing)}
        if facts or (changes and not (isinstance(command, Move) and changes == turned)):
            what = ", ".join((*changes, *(fact.event for fact in facts)))
            yield Violation("a refusal changes nothing", f"{refusal.code} came with {what}")
    for key, cell in changes.items():
        if isinstance(cell, Progress) and len(cell.done) < len(before[key].done):
            yield Violation("finished steps stay finished", f"{key} went back to {cell.done}")


@cache
def _field_names(cls: type) -> tuple[str, ...] | None:
    return tuple(attrs.fields_dict(cls)) if attrs.has(cls) else None


def _is_plain(value: Any) -> bool:
    cls: type = type(value)
    if cls is int:
        return bool(-(2**63) <= value < 2**63)
    if cls is str or cls is bool or value is None:
        return True
    if cls is tuple:
        return all(map(_is_plain, value))
    names = _field_names(cls)
    return names is not None and all(_is_plain(getattr(value, name)) for name in names)


def _actor(content: Content, world: World, name: str) -> _Found:
    key = f"actor/{name}"
    actor: Actor = world[key]
    if actor.scene == OFF_STAGE and key != PLAYER:
        return
    scene, tile, motion = content.scenes.get(actor.scene), actor.tile, actor.motion
    if scene is None or not scene.map.is_floor(tile):
        yield Violation("everyone is on floor", f"{key} is at {list(tile)} in {actor.scene!r}")
        return
    if motion and motion.tile not in scene.map.exits(tile):
        message = f"{key} steps from {list(tile)} to {list(motion.tile)} in {scene.id!r}"
        yield Violation("a step leads to open floor", message)
    if key != PLAYER:
        id_ = name.removeprefix("~")
        at_home = scene is content.home[id_] and tile == content.entities[id_].position
        if (motion or not at_home) and id_ not in world.get(roamers_key(scene.id), NOBODY).ids:
            yield Violation("rosters match routes", f"{key} has moved, and is on no roster")
    held = (tile, motion.tile) if motion else (tile,)
    for other in (world[PLAYER], *actors_in(world, scene).values()):
        for place in held:
            if other is not actor and other.holds(scene.id, place):
                message = f"{key} shares {list(place)} in {scene.id!r}"
                yield Violation("no tile is held twice", message)


def _time(content: Content, world: World, _: str) -> _Found:
    now: int = world[TIME].ms
    for key in (PLAYER, *(actor_key(e.id) for e in content.entities.values() if e.movable)):
        if (motion := world[key].motion) and not motion.start <= now < motion.end:
            yield Violation("nothing is overdue", f"at {now} ms, {key} is still in {motion}")
    clock: Clock = world[CLOCK]
    if clock.tick_ms and not 0 <= now - clock.tick_start < clock.tick_ms:
        yield Violation("nothing is overdue", f"at {now} ms, the clock is still {clock}")


def _roamers(content: Content, world: World, scene_id: str) -> _Found:
    key = roamers_key(scene_id)
    yield from _in_pack_order(content, world, key)
    for id_ in world.get(key, NOBODY).ids:
        if world[actor_key(id_)].scene not in (scene_id, OFF_STAGE):
            yield Violation("rosters match routes", f"{key} lists {id_}, who is elsewhere")


def _in_pack_order(content: Content, world: World, key: str) -> _Found:
    ids = world.get(key, NOBODY).ids
    if list(ids) != [id_ for id_ in content.entities if id_ in ids]:
        yield Violation("rosters are in pack order", f"{key} is {list(ids)}")


def _inventory(content: Content, world: World, _: str) -> _Found:
    items = world[INVENTORY].items
    valid = {id_: n for id_, n in items if id_ in content.items and 1 <= n <= MAX_COUNT}
    if list(items) != sorted(valid.items()):
        message = f"{INVENTORY} is {items}, not the pack's items in order, 1 to {MAX_COUNT} of each"
        yield Violation("counts are in range", message)


def _clues(content: Content, world: World, _: str) -> _Found:
    known = world[CLUES].known
    if len(content.clues.keys() & known) != len(known):
        yield Violation("each clue is known once", f"{CLUES} is {list(known)}")


def _task(content: Content, world: World, id_: str) -> _Found:
    progress: Progress = world[task_key(id_)]
    steps, finished = content.tasks[id_].steps, len(progress.done)
    if progress.done != tuple(step.id for step in steps[:finished]):
        yield Violation("steps finish in order", f"task/{id_} has done {list(progress.done)}")
    needed = steps[finished].condition.count if finished < len(steps) else 1
    if not 0 <= progress.count < needed:
        yield Violation("counts are in range", f"task/{id_} counts {progress.count} of {needed}")


def _dialogue(content: Content, world: World, _: str) -> _Found:
    dialogue: Dialogue = world[DIALOGUE]
    if dialogue.entity is None:
        return
    interaction = content.interactions.get(dialogue.entity)
    if interaction is None or dialogue.topic not in (None, *interaction.topics):
        yield Violation("a conversation is the pack's", f"the pack has no {dialogue}")
    if world[PLAYER].motion or world.get(STEERING):
        yield Violation("nobody talks while walking", f"the player walks during {dialogue}")


_CELL_CHECKS: Mapping[str, Callable[[Content, World, str], _Found]] = {
    "actor": _actor,
    "clues": _clues,
    "dialogue": _dialogue,
    "inventory": _inventory,
    "roamers": _roamers,
    "steering": _dialogue,
    "task": _task,
    "time": _time,
}
