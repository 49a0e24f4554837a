"""What a pack leaves unsaid about its people and things, filled in."""

from collections.abc import Mapping

from domain.people.definitions import Guests, Service, Stop
from domain.shapes import DAY_SECONDS, seconds_of
from domain.space.definitions import Character, Entity, Scene
from domain.story.definitions import Interaction

_FIGURES: tuple[Character, ...] = ("f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8")


def _time(second: int) -> str:
    second %= DAY_SECONDS
    return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"


def in_order(stops: tuple[Stop, ...]) -> tuple[Stop, ...]:
    return tuple(sorted(stops, key=lambda stop: stop.second))


def all_day(entity: Entity, scene: Scene, service: Service | None) -> tuple[Stop, ...]:
    """The routine of a waiter or a performer who has none: at work where they are placed."""
    return (
        Stop(
            at="00:00", scene=scene.id, tile=entity.position, do="serve" if service else "perform"
        ),
    )


def visitors(
    waiter: str, guests: Guests
) -> Mapping[str, tuple[Entity, tuple[Stop, ...], Interaction]]:
    """A tavern's own guests, each a lasting person with a routine."""
    first, gate, haunts = seconds_of(guests.from_), guests.gate, guests.haunts
    span = (seconds_of(guests.until) - first) % DAY_SECONDS
    people = {}
    for n, name in enumerate(guests.names):
        comes = first + span * n // len(guests.names)
        a, b = haunts[n % len(haunts)], haunts[(n + 1) % len(haunts)]
        stops = (
            Stop(at=_time(comes), scene=a.scene, tile=a.tile, dine=waiter),
            Stop(at=_time(comes + guests.stay_seconds), scene=b.scene, tile=b.tile),
            Stop(
                at=_time(comes + 2 * guests.stay_seconds),
                scene=gate.scene,
                tile=gate.tile,
                do="away",
            ),
        )
        id_ = f"{waiter}.guest-{n + 1}"
        entity = Entity(
            id=id_, position=gate.tile, name=name, character=_FIGURES[n % 8], movable=True
        )
        people[id_] = (
            entity,
            in_order(stops),
            Interaction(text=guests.lines[n % len(guests.lines)], choices=()),
        )
    return people
