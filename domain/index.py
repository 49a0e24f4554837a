"""What the rules derive from a world so as never to look at anyone idle.

It travels with a world from one command to the next, and is made again from the cells of a world
that has none. Dropping it changes no result.
"""

from typing import Any, NamedTuple

from immutables import Map

from domain.clock.cells import TIME
from domain.clock.pace import story_now
from domain.content import Content
from domain.people.cells import Plan, plan_key
from domain.queue import OpenQueue, Queue
from domain.shapes import Tile
from domain.space.cells import NOBODY, Actor, actor_key, roamers_key, route_key
from domain.things.cells import shop_key
from domain.world import World

Spot = tuple[str, Tile]


class Index(NamedTuple):
    content: Content
    held: Map[Spot, tuple[str, ...]] = Map()
    """The roamers who stand on each tile, or are stepping to it."""
    timers: Queue = Queue()
    """By millisecond: landings, and the ends of what people are doing."""
    alarms: Queue = Queue()
    """By exact story second: the next stop of each person's day."""
    restocks: Queue = Queue()
    """By story second."""
    stalled: frozenset[str] = frozenset()
    """Those who wait for something other than a time, and look again whenever anything happens."""


class OpenIndex:
    __slots__ = ("alarms", "content", "held", "restocks", "roused", "stalled", "timers")

    def __init__(self, index: Index) -> None:
        self.content = index.content
        self.held = index.held.mutate()
        self.timers = OpenQueue(index.timers)
        self.alarms = OpenQueue(index.alarms)
        self.restocks = OpenQueue(index.restocks)
        self.stalled = set(index.stalled)
        self.roused: set[str] = set()
        """Those who have news to act on at this instant."""

    def close(self) -> Index:
        queues = self.timers.close(), self.alarms.close(), self.restocks.close()
        held = self.held.finish()
        self.held = held.mutate()
        return Index(self.content, held, *queues, frozenset(self.stalled))

    def hold(self, id_: str, spot: Spot) -> None:
        self.held[spot] = (*self.held[spot], id_) if spot in self.held else (id_,)

    def release(self, id_: str, spot: Spot) -> None:
        ids = self.held.pop(spot)
        if len(ids) > 1:
            self.held[spot] = tuple(other for other in ids if other != id_)

    def enter(self, id_: str, actor: Actor) -> None:
        self.hold(id_, (actor.scene, actor.tile))
        if motion := actor.motion:
            self.hold(id_, (actor.scene, motion.tile))
            self.timers.add(motion.end, id_)

    def leave(self, id_: str, actor: Actor) -> None:
        self.release(id_, (actor.scene, actor.tile))
        if actor.motion:
            self.release(id_, (actor.scene, actor.motion.tile))


def index_of(content: Content, world: World) -> Index:
    index: Any = world.derived
    if index is None or index.content is not content:
        index = world.derived = _derive(content, world)
    return index  # type: ignore[no-any-return]


def _derive(content: Content, world: World) -> Index:
    index = OpenIndex(Index(content))
    now, story = world[TIME].ms, story_now(content, world)
    for scene_id in content.scenes if content.has_movers else ():
        for id_ in world.get(roamers_key(scene_id), NOBODY).ids:
            index.enter(id_, actor := world[actor_key(id_)])
            if actor.motion is None and world.get(route_key(id_)):
                index.stalled.add(id_)
    for id_ in content.townsfolk:
        plan: Plan = world[plan_key(id_)]
        if plan.stalled:
            index.stalled.add(id_)
        # What is overdue has come up already, and found its person busy.
        if plan.wake_ms is not None and plan.wake_ms > now:
            index.timers.add(plan.wake_ms, id_)
        if plan.alarm > story:
            index.alarms.add(plan.alarm, id_)
    for id_ in content.shops:
        if (due := world[shop_key(id_)].restock_at) is not None:
            index.restocks.add(due, id_)
    return index.close()
