"""The model of a game: worlds in memory, carried forward by `reduce` alone."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from immutables import Map

from content.pack import Pack, load_sources
from domain import cells
from domain.clock.cells import TIME
from domain.commands import Command
from domain.content import Content
from domain.reduce import Outcome, first_world, reduce
from domain.world import World
from events.codec import encode_cells
from events.commands import command_json
from events.event import START, Event, encode_story
from events.hashing import hash_of, rehash


class Step(NamedTuple):
    """A world, with the command that led to it and the event that a save should hold for it."""

    world: World
    command: Command | None
    event: Event
    raw: Map[bytes, bytes]
    """Each cell as it was encoded when it was written."""

    def then(self, command: Command, outcome: Outcome) -> "Step":
        world, changes, facts, refusal = outcome
        raw, time_ms, last = encode_cells(changes), world[TIME].ms, self.event
        story = encode_story(command_json(command), refusal, facts, time_ms)
        state_hash = rehash(last.state_hash, lambda key: self.raw.get(key, b""), raw)
        event = Event(last.seq + 1, time_ms, last.rules, state_hash, story, tuple(raw.items()))
        return Step(world, command, event, self.raw.update(raw))


def first_step(content: Content, seed: int) -> Step:
    world = first_world(content, seed)
    raw = encode_cells(world)
    story = encode_story({"type": START, "seed": seed}, None, (), 0)
    return Step(world, None, Event(0, 0, cells.RULES_VERSION, hash_of(raw), story, ()), Map(raw))


def events_of(content: Content, seed: int, commands: Iterable[Command]) -> list[Event]:
    """Event 0 and one for each command, up to the first that raises."""
    step = first_step(content, seed)
    events = [step.event]
    with suppress(Exception):
        for command in commands:
            step = step.then(command, reduce(content, step.world, command))
            events.append(step.event)
    return events


def pack_of(sources: Mapping[str, bytes]) -> Pack:
    """A pack that came from another process. It is loaded once, however often it is sent."""
    return _loaded(tuple(sources.items()))


@lru_cache(maxsize=1)
def _loaded(files: tuple[tuple[str, bytes], ...]) -> Pack:
    return load_sources("being fuzzed", dict(files))
