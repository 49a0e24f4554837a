"""Nothing is left undone that was due, and the rules' index knows of all that will be."""

from domain.clock.cells import CLOCK, TIME, Clock
from domain.clock.pace import story_now
from domain.content import Content
from domain.index import index_of
from domain.invariants.breach import Breaches, Checks
from domain.people import performances, routines, schedules
from domain.people.cells import CHORE, PRACTICE, Plan, plan_key
from domain.people.lessons import lesson_of
from domain.space.cells import PLAYER, actor_key, route_key
from domain.story.cells import CUTSCENE, UPCOMING
from domain.story.cutscenes import next_cue_at
from domain.things.cells import shop_key
from domain.world import World

_OVERDUE = "nothing is overdue"
_INDEX = "the index matches the cells"
_AT_LEISURE = (routines.STAYING, routines.AWAY, schedules.ACTIVE, performances.RESTING)


def _step(world: World, key: str) -> Breaches:
    now: int = world[TIME].ms
    if (motion := world[key].motion) and not motion.start <= now < motion.end:
        yield _OVERDUE, f"at {now} ms, {key} is still in {motion}"


def _time(content: Content, world: World, _: str) -> Breaches:
    now: int = world[TIME].ms
    yield from _step(world, PLAYER)
    clock: Clock = world[CLOCK]
    if clock.tick_ms and not 0 <= now - clock.tick_start < clock.tick_ms:
        yield _OVERDUE, f"at {now} ms, the clock is still {clock}"
    chore, practice, playing = map(world.get, (CHORE, PRACTICE, CUTSCENE))
    ends = (
        (chore, chore and chore.end),
        (practice, practice and practice.start + lesson_of(content, practice).ms),
        (playing, playing and next_cue_at(content, playing)),
        (world.get(UPCOMING), None if chore or practice or playing else now),
    )
    for cell, end in ends:
        if cell and end is not None and end <= now:
            yield _OVERDUE, f"at {now} ms, there is still {cell}"


def _day(world: World, id_: str, story: int) -> Breaches:
    plan: Plan = world[plan_key(id_)]
    if plan.stalled or world[actor_key(id_)].motion or world.get(route_key(id_)):
        return
    now: int = world[TIME].ms
    is_late = plan.goal is not None if plan.wake_ms is None else plan.wake_ms <= now
    if is_late or (plan.alarm <= story and plan.doing in _AT_LEISURE):
        yield _OVERDUE, f"at {now} ms and story second {story}, {id_} stands still with {plan}"


def audit(content: Content, world: World) -> Breaches:
    """What can go wrong with a cell by its being left alone. This reads all who can move."""
    if not content.has_agenda:
        return
    carried, fresh = index_of(content, world), index_of(content, world.updated({}))
    for id_ in dict.fromkeys(id_ for _, ids in sorted(fresh.held.items()) for id_ in ids):
        yield from _step(world, actor_key(id_))
    story = story_now(content, world)
    for id_ in content.townsfolk:
        yield from _day(world, id_, story)
    for id_ in content.shops:
        due = world[shop_key(id_)].restock_at
        if due is not None and due <= world[CLOCK].story_time:
            yield _OVERDUE, f"at {world[CLOCK]}, {id_} still awaits the restock of {due}"

    held = [
        {(s, id_) for s, ids in index.held.items() for id_ in ids} for index in (carried, fresh)
    ]
    if odd := held[0] ^ held[1]:
        yield _INDEX, f"the index is wrong about the tiles {sorted(odd)}"
    if stalled := carried.stalled ^ fresh.stalled:
        yield _INDEX, f"the index is wrong about whether {sorted(stalled)} wait"
    for name in ("timers", "alarms", "restocks"):
        # A queue may also hold hints that are no longer true.
        known = getattr(carried, name).ids
        for moment, ids in sorted(getattr(fresh, name).ids.items()):
            if missing := set(ids).difference(known.get(moment, ())):
                yield _INDEX, f"the index's {name} lack {sorted(missing)} at {moment}"


CHECKS: Checks = ((TIME, _time),)
