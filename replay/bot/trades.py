"""The trades of a town: clearing tables, listening to a performer, and taking lessons."""

from typing import cast, get_args

from domain import commands as do
from domain.people.cells import CHORE, PRACTICE, Practice, plan_key
from domain.people.chores import clearing_tiles, dirty_seats
from domain.people.lessons import lesson_of
from domain.people.performances import playing
from domain.people.service import COMING, covers_at
from replay.bot.mind import Mind, Plan
from replay.bot.moving import address, go_to, walk
from replay.bot.waiting import wait_for_time_of_day

_MOST_LOOKS = 100
_IDLE_LOOKS = 6
_CLUMSY = 0.3
"""The share of notes that it hits on a bad day."""


def _looks(me: Mind) -> range:
    return range(_MOST_LOOKS if me.in_earnest else _IDLE_LOOKS)


def has_custom(me: Mind, waiter: str) -> bool:
    content, world = me.content, me.world
    if any(any(covers_at(content, world, table)) for table in content.services[waiter].tables):
        return True
    plans = ((stops, world[plan_key(id_)]) for id_, stops in content.routines.items())
    return any(plan.doing == COMING and stops[plan.stop].dine == waiter for stops, plan in plans)


def clear_table(me: Mind, table: str, waiter: str) -> Plan:
    """It clears the others too, while it waits for that one."""
    content = me.content
    tavern, tables = content.home[table], content.services[waiter].tables
    yield from go_to(me, tavern.id)
    if me.player.scene == tavern.id and not has_custom(me, waiter):
        stops = (stop for stops in content.routines.values() for stop in stops)
        yield from wait_for_time_of_day(me, (s.second for s in stops if s.dine == waiter))
    for _ in _looks(me):
        if me.player.scene != tavern.id or not has_custom(me, waiter):
            return
        yield me.pause(500, 1500)
        if dirty := [id_ for id_ in (table, *tables) if dirty_seats(content, me.world, id_)]:
            tiles = [t for t in clearing_tiles(content, dirty[0]) if t not in tavern.portal_at]
            yield from walk(me, tiles)
            yield do.Clean(dirty[0])
            if chore := me.world.get(CHORE):
                yield from me.linger(chore.end)
            if dirty[0] == table:
                return


def listen(me: Mind, performer: str, piece_id: str) -> Plan:
    stops = me.content.routines[performer]
    if stops[me.world[plan_key(performer)].stop].do != "perform":
        yield from wait_for_time_of_day(me, (s.second for s in stops if s.do == "perform"))
    for _ in _looks(me):
        stop = stops[me.world[plan_key(performer)].stop]
        if stop.do == "perform":
            yield from go_to(me, stop.scene)
        if stop.do != "perform" or me.player.scene != stop.scene:
            return
        if now_playing := playing(me.content, me.world, performer):
            piece, start = now_playing
            yield from me.linger(start + piece.ms)
            if piece.id == piece_id:
                return
        yield me.pause(500, 1500)


def take_lesson(me: Mind, teacher: str, lesson_id: str, *, well: bool = True) -> Plan:
    lesson = me.content.teachings[teacher].lesson(lesson_id)
    if lesson and me.has(lesson.when) and me.can_afford(lesson.fee_seconds):
        yield from address(me, teacher)
        if me.speaker == teacher:
            yield do.Practise(teacher, lesson_id)
            yield from play_notes(me, well=well and me.random.random() < 0.8)


def play_notes(me: Mind, *, well: bool) -> Plan:
    """The rest of any lesson that is under way."""
    practice: Practice | None = me.world.get(PRACTICE)
    if practice is None:
        return
    lesson = lesson_of(me.content, practice)
    slack = min(lesson.window_ms, lesson.beat_ms // 2) // 2
    for ms, direction in lesson.strokes:
        wait = practice.start + ms + me.random.randint(-slack, slack) - me.now
        if wait > 0:
            yield do.Advance(wait)
            if not me.world.get(PRACTICE):
                return
            if not well and me.random.random() > _CLUMSY:
                direction = me.random.choice([d for d in get_args(do.Direction) if d != direction])
            yield do.Strike(cast(do.Direction, direction))
    yield from me.linger(practice.start + lesson.ms)
