"""Checks on schedules, routines, taverns, performers and teachers."""

from content.check_scenes import Spots, check_floor
from content.check_story import check_condition, check_effects
from content.problems import Spot
from content.strict import quote
from domain.content import Content
from domain.people.definitions import Schedule, Service, Stop
from domain.shapes import Tile
from domain.space.definitions import Scene

_Place = tuple[Scene, Tile]


def check_people(content: Content, spots: Spots, stops: dict[str, tuple[Stop, ...]]) -> None:
    """`stops` are the routines as they were written. The scenes must be sound."""
    for id_, schedule in content.schedules.items():
        spot = spots["schedule", id_]
        if spot.refers("entity", id_, content.entities):
            _check_schedule(spot, id_, schedule, content)
    for id_, service in content.services.items():
        _check_service(spots["service", id_], id_, service, content)
    for id_, routine in stops.items():
        _check_routine(spots["routine", id_], id_, routine, content)
    for id_, performance in content.performances.items():
        spots["performance", id_].at("pieces").distinct("id", [p.id for p in performance.pieces])
    for id_, teaching in content.teachings.items():
        spot = spots["teaching", id_]
        spot.require(id_ in content.interactions, "a teacher needs an interaction in a story")
        spot.at("lessons").distinct("id", [lesson.id for lesson in teaching.lessons])
        for index, lesson in enumerate(teaching.lessons):
            check_condition(spot.at("lessons", index, "when"), lesson.when, content)
            check_effects(spot.at("lessons", index, "rewards"), lesson.rewards, content)


def _start_of(content: Content, id_: str) -> _Place:
    return content.home[id_], content.entities[id_].position


def _require_way(spot: Spot, content: Content, start: _Place, goal: _Place) -> None:
    if not content.ways.connects(*start, *goal):
        here, there = (f"{list(tile)} in {quote(scene.id)}" for scene, tile in (start, goal))
        spot.fault(f"there is no way from {here} to {there}")


def _place(
    spot: Spot, key: str, content: Content, scene_id: str, tile: Tile, *, to_stay: bool = True
) -> _Place | None:
    if not spot.at("scene").refers("scene", scene_id, content.scenes):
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
    spot.require(content.entities[id_].movable, f"{quote(id_)} is not movable")
    spot.at("wakeAt").require(schedule.sleep_at != schedule.wake_at, "it must differ from sleepAt")
    spot.at("home").require(schedule.home != schedule.entrance, "it must differ from the entrance")
    scene = content.home[id_]
    if not spot.at("scene").require(
        scene.id == schedule.scene, f"{quote(id_)} is placed in {quote(scene.id)}"
    ):
        return
    start = content.entities[id_].position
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
    spot.distinct("time in seconds", [stop.second for stop in stops])
    jobs = {
        "serve": ("service", content.services),
        "perform": ("performance", content.performances),
    }
    start = _start_of(content, id_)
    for index, stop in enumerate(stops):
        at = spot.at(index)
        if stop.do in jobs:
            ability, holders = jobs[stop.do]
            at.at("do").require(id_ in holders, f"this needs the ability {quote(ability)}")
        places = [_place(at, "tile", content, stop.scene, stop.tile, to_stay=stop.do != "away")]
        if stop.dine and at.at("dine").refers("waiter", stop.dine, content.services):
            at.at("dine").require(stop.dine != id_, "a waiter cannot be their own guest")
            places.append(_counter(content, stop.dine))
        if stop.do == "serve" and id_ in content.services:
            places.append(_counter(content, id_))
        # To every stop and back, so that any one leads to any other.
        for place in filter(None, places):
            _require_way(at, content, start, place)
            _require_way(at, content, place, start)


def _counter(content: Content, waiter: str) -> _Place | None:
    service = content.services[waiter]
    scene = content.home.get(service.tables[0])
    return (scene, service.counter) if scene and scene.is_open(service.counter) else None


def _check_service(spot: Spot, id_: str, service: Service, content: Content) -> None:
    spot.at("menu").distinct("id", [dish.id for dish in service.menu])
    spot.at("tables").distinct("table", service.tables)
    tables = [
        spot.at("tables", i).refers("entity", t, content.entities)
        for i, t in enumerate(service.tables)
    ]
    if not all(tables):
        return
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
                _require_way(at, content, counter, place)
                _require_way(at, content, place, counter)
