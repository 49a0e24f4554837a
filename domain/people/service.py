"""A working tavern. Guests and the waiter know of each other only through the covers."""

from collections.abc import Iterator

from attrs import evolve

from domain.chance import draw
from domain.clock.pace import story_now
from domain.content import Content
from domain.draft import Cells, Draft
from domain.people.cells import CHORE, Cover, Plan, Till, cover_key, plan_key, till_key
from domain.people.definitions import stop_at
from domain.people.journeys import free_tile_near
from domain.people.plans import begin
from domain.shapes import Tile
from domain.space.cells import SEATED, actor_key
from domain.space.grid import place, standing, turned

# What a guest is doing.
COMING, SEATING, SEATED_GUEST, EATING, DONE = "coming", "seating", "hungry", "eating", "done"
# What a waiter is doing.
WAITING, RETURNING, ASKING, NOTING = "waiting", "to counter", "to order", "noting"
FETCHING, COOKING, CARRYING = "to kitchen", "cooking", "carrying"
TO_CLEAR, CLEARING = "to clear", "clearing"
# What a cover is.
TAKEN, ORDERING, ORDERED, SERVED, DIRTY = "taken", "ordering", "ordered", "eating", "dirty"


def _counter(content: Content, waiter: str) -> tuple[str, Tile]:
    service = content.services[waiter]
    return content.home[service.tables[0]].id, service.counter


def _beside(content: Content, seat: str) -> tuple[str, Tile]:
    scene = content.home[seat]
    return scene.id, scene.open_beside(content.entities[seat].position)[0]


def covers_at(content: Content, cells: Cells, table: str) -> Iterator[tuple[str, Cover]]:
    for seat in content.seats_at[table]:
        if cover := cells.get(cover_key(seat)):
            yield seat, cover


def _covers(draft: Draft, waiter: str) -> list[tuple[str, Cover]]:
    """Longest waiting first."""
    tables = draft.content.services[waiter].tables
    covers = (pair for table in tables for pair in covers_at(draft.content, draft, table))
    return sorted(covers, key=lambda pair: pair[1].since)


def has_guests_to_serve(draft: Draft, waiter: str) -> bool:
    return any(cover.state in (TAKEN, ORDERING, ORDERED) for _, cover in _covers(draft, waiter))


def _table_of(content: Content, seat: str) -> str:
    definition = content.entities[seat].seat
    assert definition is not None and definition.table is not None
    return definition.table


def _waiter_of(content: Content, seat: str) -> str:
    return content.waiter_of[_table_of(content, seat)]


def set_cover(draft: Draft, seat: str, cover: Cover | None) -> None:
    draft[cover_key(seat)] = cover
    draft.index.roused.add(_waiter_of(draft.content, seat))


def set_out(draft: Draft, guest: str, waiter: str) -> None:
    begin(draft, guest, COMING, to=_counter(draft.content, waiter))


def _find_a_seat(draft: Draft, guest: str, plan: Plan) -> None:
    content = draft.content
    waiter = content.routines[guest][plan.stop].dine
    assert waiter is not None
    shifts = content.routines[waiter]
    on_duty, due = draft[plan_key(waiter)].stop, stop_at(shifts, story_now(content, draft))[0]
    is_open = shifts[on_duty].do == shifts[due].do == "serve"
    seated = draft.get(SEATED)
    free = [
        seat
        for table in content.services[waiter].tables
        if not (seated and seated.seat in content.seats_at[table])
        for seat in content.seats_at[table]
        if seat not in content.sitters and draft.get(cover_key(seat)) is None
    ]
    if is_open and free and draft[actor_key(guest)].scene == plan.scene:
        seat = free[draw(draft, f"seats/{waiter}", len(free))]
        set_cover(draft, seat, Cover(TAKEN, draft.now, guest))
        begin(draft, guest, SEATING, to=_beside(content, seat), seat=seat)
        draft.report("guest.arrived", entityId=guest, waiterId=waiter)
    else:
        reason = "full" if is_open else "closed"
        draft.report("guest.turned_away", entityId=guest, waiterId=waiter, reason=reason)
        begin(draft, guest, DONE, until=draft.now)


def _sit(draft: Draft, guest: str, plan: Plan) -> None:
    content, seat = draft.content, str(plan.seat)
    entity, patience = (
        content.entities[seat],
        content.services[_waiter_of(content, seat)].patience_ms,
    )
    assert entity.seat is not None
    place(
        draft,
        guest,
        standing(content.home[seat].id, entity.position, entity.seat.orientation, "sit"),
    )
    set_cover(draft, seat, Cover(ORDERING, draft.now, guest))
    begin(draft, guest, SEATED_GUEST, until=draft.now + patience, seat=seat)
    draft.report("guest.seated", entityId=guest, seatId=seat)


def _get_up(draft: Draft, guest: str, plan: Plan) -> None:
    """After the meal, or when patience runs out."""
    content, seat = draft.content, str(plan.seat)
    waiter, cover = _waiter_of(content, seat), draft[cover_key(seat)]
    if plan.doing == EATING:
        price = next(
            dish.seconds for dish in content.services[waiter].menu if dish.id == cover.dish
        )
        draft[till_key(waiter)] = Till(draft[till_key(waiter)].seconds + price)
        draft.report("guest.paid", entityId=guest, waiterId=waiter, seconds=price)
    set_cover(
        draft, seat, Cover(DIRTY, draft.now, dish=cover.dish) if plan.doing == EATING else None
    )
    scene_id, tile = _beside(content, seat)
    tile = free_tile_near(draft, content.scenes[scene_id], tile, guest)
    place(draft, guest, standing(scene_id, tile, draft[actor_key(guest)].facing))
    draft.report("guest.left", entityId=guest, waiterId=waiter, served=plan.doing == EATING)
    begin(draft, guest, DONE, until=draft.now)


def _next_job(draft: Draft, waiter: str, plan: Plan) -> None:
    content, service = draft.content, draft.content.services[waiter]
    covers, chore = _covers(draft, waiter), draft.get(CHORE)
    place(draft, waiter, evolve(draft[actor_key(waiter)], pose=""))
    for seat, cover in covers:
        if cover.state == ORDERING:
            return begin(draft, waiter, ASKING, to=_beside(content, seat), seat=seat)
    dirty = [
        (cover.since + service.leave_dirty_ms, seat)
        for seat, cover in covers
        if cover.state == DIRTY and not (chore and seat in content.seats_at[chore.table])
    ]
    if dirty and dirty[0][0] <= draft.now:
        seat = dirty[0][1]
        return begin(draft, waiter, TO_CLEAR, to=_beside(content, seat), seat=seat)
    stop = content.routines[waiter][plan.stop]
    if plan.doing not in (WAITING, RETURNING):
        return begin(draft, waiter, RETURNING, to=(stop.scene, stop.tile))
    if plan.doing == RETURNING:
        place(draft, waiter, evolve(draft[actor_key(waiter)], facing=stop.facing))
    return begin(draft, waiter, WAITING, until=dirty[0][0] if dirty else None)


def _still(draft: Draft, waiter: str, plan: Plan, state: str) -> Cover | None:
    """The cover that a waiter is attending to, or else they go on to the next job."""
    cover: Cover | None = draft.get(cover_key(str(plan.seat)))
    if cover and cover.state == state:
        return cover
    _next_job(draft, waiter, plan)
    return None


def _attend(draft: Draft, waiter: str, plan: Plan, doing: str, ms: int) -> None:
    actor = draft[actor_key(waiter)]
    if doing != COOKING:
        actor = turned(actor, draft.content.entities[str(plan.seat)].position)
    place(draft, waiter, evolve(actor, pose="" if doing == NOTING else "work"))
    begin(draft, waiter, doing, until=draft.now + ms, seat=plan.seat)


def _ask(draft: Draft, waiter: str, plan: Plan) -> None:
    if _still(draft, waiter, plan, ORDERING):
        _attend(draft, waiter, plan, NOTING, draft.content.services[waiter].order_ms)


def _note(draft: Draft, waiter: str, plan: Plan) -> None:
    if cover := _still(draft, waiter, plan, ORDERING):
        service, seat, guest = draft.content.services[waiter], str(plan.seat), str(cover.guest)
        dish = service.menu[draw(draft, f"menu/{waiter}", len(service.menu))].id
        draft[cover_key(seat)] = Cover(ORDERED, draft.now, guest, dish)
        _keep_seated(draft, guest, SEATED_GUEST, seat, service.patience_ms)
        draft.report("guest.ordered", entityId=guest, waiterId=waiter, dishId=dish)
        begin(draft, waiter, FETCHING, to=_counter(draft.content, waiter), seat=seat)


def _keep_seated(draft: Draft, guest: str, doing: str, seat: str, ms: int) -> None:
    begin(draft, guest, doing, until=draft.now + ms, seat=seat)
    draft.index.roused.add(guest)


def _cook(draft: Draft, waiter: str, plan: Plan) -> None:
    if _still(draft, waiter, plan, ORDERED):
        _attend(draft, waiter, plan, COOKING, draft.content.services[waiter].cook_ms)


def _carry(draft: Draft, waiter: str, plan: Plan) -> None:
    if _still(draft, waiter, plan, ORDERED):
        place(draft, waiter, evolve(draft[actor_key(waiter)], pose="carry"))
        begin(draft, waiter, CARRYING, to=_beside(draft.content, str(plan.seat)), seat=plan.seat)


def _serve(draft: Draft, waiter: str, plan: Plan) -> None:
    if cover := _still(draft, waiter, plan, ORDERED):
        seat, guest = str(plan.seat), str(cover.guest)
        draft[cover_key(seat)] = evolve(cover, state=SERVED, since=draft.now)
        _keep_seated(draft, guest, EATING, seat, draft.content.services[waiter].eat_ms)
        draft.report("guest.served", entityId=guest, waiterId=waiter, dishId=str(cover.dish))
        _next_job(draft, waiter, plan)


def _start_clearing(draft: Draft, waiter: str, plan: Plan) -> None:
    if _still(draft, waiter, plan, DIRTY):
        _attend(draft, waiter, plan, CLEARING, draft.content.services[waiter].clear_ms)


def _clear(draft: Draft, waiter: str, plan: Plan) -> None:
    if _still(draft, waiter, plan, DIRTY):
        chore = draft.get(CHORE)
        if not (chore and chore.table == _table_of(draft.content, str(plan.seat))):
            del draft[cover_key(str(plan.seat))]
        _next_job(draft, waiter, plan)


HANDLERS = {
    COMING: _find_a_seat,
    SEATING: _sit,
    SEATED_GUEST: _get_up,
    EATING: _get_up,
    WAITING: _next_job,
    RETURNING: _next_job,
    ASKING: _ask,
    NOTING: _note,
    FETCHING: _cook,
    COOKING: _carry,
    CARRYING: _serve,
    TO_CLEAR: _start_clearing,
    CLEARING: _clear,
}
