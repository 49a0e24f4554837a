"""Checks on schedules, routines, taverns, performers and teachers."""

from collections.abc import Sequence

from content.check_scenes import check_floor, check_owner, has_dialogue
from content.check_story import check_condition, check_effects
from content.files import NpcFile
from content.invalid import quote
from content.problems import Spot, Spots
from domain.content import Content
from domain.people.definitions import Schedule, Service, Stop
from domain.shapes import Tile
from domain.space.definitions import Scene

_Place = tuple[Scene, Tile]
_Npcs = Sequence[tuple[Spot, NpcFile]]


def check_people(content: Content, spots: Spots, npcs: _Npcs) -> None:
    """The names that abilities use."""
    for id_, schedule in content.schedules.items():
        spot = spots["schedule", id_]
        spot.at("wakeAt").require(
            schedule.sleep_at != schedule.wake_at, "it must differ from sleepAt"
        )
        spot.at("home").require(
            schedule.home != schedule.entrance, "it must differ from the entrance"
        )
        if check_owner(spot, id_, content):
            spot.require(content.entities[id_].movable, f"{quote(id_)} is not movable")
            home = content.home[id_].id
            spot.at("scene").require(
                home == schedule.scene, f"{quote(id_)} is placed in {quote(home)}"
            )
    for id_, service in content.services.items():
        spot = spots["service", id_]
        spot.at("menu").distinct("id", [dish.id for dish in service.menu])
        spot.at("tables").distinct("table", service.tables)
        for index, table in enumerate(service.tables):
            spot.at("tables", index).refers("entity", table, content.entities)
        for index, haunt in enumerate(service.guests.haunts if service.guests else ()):
            spot.at("guests", "haunts", index, "scene").refers("scene", haunt.scene, content.scenes)
    for spot, npc in npcs:
        _check_stops(spot.at("abilities", "routine"), npc, content)
    for id_, performance in content.performances.items():
        spots["performance", id_].at("pieces").distinct("id", [p.id for p in performance.pieces])
    for id_, teaching in content.teachings.items():
        spot = spots["teaching", id_]
        if id_ in content.entities:
            spot.require(
                has_dialogue(spot, id_, content), "a teacher needs an interaction in a story"
            )
        spot.at("lessons").distinct("id", [lesson.id for lesson in teaching.lessons])
        for index, lesson in enumerate(teaching.lessons):
            check_condition(spot.at("lessons", index, "when"), lesson.when, content)
            check_effects(spot.at("lessons", index, "rewards"), lesson.rewards, content)


def _check_stops(spot: Spot, npc: NpcFile, content: Content) -> None:
    stops, jobs = npc.abilities.routine or (), {"serve": "service", "perform": "performance"}
    spot.distinct("time in seconds", [stop.second for stop in stops])
    for index, stop in enumerate(stops):
        if stop.scene not in content.scenes:
            spot.at(index, "scene").refers("scene", stop.scene, content.scenes)
        if stop.do in jobs and not getattr(npc.abilities, jobs[stop.do]):
            spot.at(index, "do").fault(f"this needs the ability {quote(jobs[stop.do])}")
        if stop.dine and spot.at(index, "dine").refers("waiter", stop.dine, content.services):
            spot.at(index, "dine").require(
                stop.dine != npc.id, "a waiter cannot be their own guest"
            )


def check_ways(content: Content, spots: Spots, npcs: _Npcs) -> None:
    """That everyone can get where they are meant to. The scenes must be whole and sound."""
    for id_, schedule in content.schedules.items():
        owner = content.entities.get(id_)
        if owner and owner.movable and content.home[id_].id == schedule.scene:
            _check_schedule(spots["schedule", id_], id_, schedule, content)
    for id_, service in content.services.items():
        if all(name in content.entities for name in (id_, *service.tables)):
            _check_service(spots["service", id_], id_, service, content)
    for spot, npc in npcs:
        if npc.abilities.routine and npc.id in content.entities:
            _check_routine(spot.at("abilities", "routine"), npc.id, npc.abilities.routine, content)


def _start_of(content: Content, id_: str) -> _Place:
    return content.home[id_], content.entities[id_].position


def _require_way(spot: Spot, content: Content, start: _Place, goal: _Place) -> bool:
    found = content.ways.connects(*start, *goal)
    if not found:
        here, there = (f"{list(tile)} in {quote(scene.id)}" for scene, tile in (start, goal))
        spot.fault(f"there is no way from {here} to {there}")
    return found


def _require_ways(spot: Spot, content: Content, start: _Place, goal: _Place) -> None:
    """There and back, so that any two places that pass lead to each other."""
    if _require_way(spot, content, start, goal):
        _require_way(spot, content, goal, start)


def _place(
    spot: Spot, key: str, content: Content, scene_id: str, tile: Tile, *, to_stay: bool = True
) -> _Place | None:
    if scene_id not in content.scenes:
        return None
    scene, at = content.scenes[scene_id], spot.at(key)
    if not check_floor(at, scene.map, tile):
        return None
    if tile in scene.fixed_tiles:
        at.fault(f"{list(tile)} is taken by {quote(scene.placed_at[tile].id)}")
        return None
    if to_stay and (tile in scene.anchor_tiles or tile in scene.portal_at):
        at.fault(f"{list(tile)} is an anchor or a portal's tile, which must be kept free")
    return scene, tile


def _check_schedule(spot: Spot, id_: str, schedule: Schedule, content: Content) -> None:
    scene, start = _start_of(content, id_)
    for key, tile in (("entrance", schedule.entrance), ("home", schedule.home)):
        if not _place(spot, key, content, scene.id, tile, to_stay=False):
            return
        other = scene.placed_at.get(tile)
        if other and other.id != id_:
            spot.at(key).fault(f"{list(tile)} is taken by {quote(other.id)}")
        if content.ways.region(scene, start) != content.ways.region(scene, tile):
            spot.at(key).fault(f"there is no way from {list(start)} to {list(tile)}")
        start = tile


def _check_routine(spot: Spot, id_: str, stops: tuple[Stop, ...], content: Content) -> None:
    start, seen = _start_of(content, id_), set()
    for index, stop in enumerate(stops):
        if (errand := (stop.scene, stop.tile, stop.do, stop.dine)) in seen:
            continue
        seen.add(errand)
        at = spot.at(index)
        places = [_place(at, "tile", content, stop.scene, stop.tile, to_stay=stop.do != "away")]
        for waiter in (stop.dine, id_ if stop.do == "serve" else None):
            if waiter and waiter in content.services:
                places.append(_counter(content, waiter))
        for place in filter(None, places):
            _require_ways(at, content, start, place)


def _counter(content: Content, waiter: str) -> _Place | None:
    service = content.services[waiter]
    scene = content.home.get(service.tables[0])
    return (scene, service.counter) if scene and scene.is_open(service.counter) else None


def _check_service(spot: Spot, id_: str, service: Service, content: Content) -> None:
    scene = content.home[service.tables[0]]
    counter = _place(spot, "counter", content, scene.id, service.counter)
    if counter is None:
        return
    _require_way(spot.at("counter"), content, _start_of(content, id_), counter)
    for index, table in enumerate(service.tables):
        at, seats = spot.at("tables", index), content.seats_at.get(table, ())
        at.require(
            content.waiter_of[table] == id_, f"{quote(content.waiter_of[table])} serves it too"
        )
        at.require(seats, f'no seat has "table": {quote(table)}')
        at.require(not content.entities[table].movable, "a table cannot be movable")
        for thing in (table, *seats):
            at.require(content.home[thing] is scene, f"{quote(thing)} is not in {quote(scene.id)}")
        for seat in (seat for seat in seats if content.home[seat] is scene):
            beside = scene.open_beside(content.entities[seat].position)
            if at.require(beside, f"there is no free floor beside {quote(seat)}"):
                _require_way(at, content, counter, (scene, beside[0]))
    if guests := service.guests:
        ends = [(spot.at("guests", "gate"), guests.gate)]
        ends += ((spot.at("guests", "haunts", i), haunt) for i, haunt in enumerate(guests.haunts))
        for at, end in ends:
            if place := _place(
                at, "tile", content, end.scene, end.tile, to_stay=end is not guests.gate
            ):
                _require_ways(at, content, counter, place)
