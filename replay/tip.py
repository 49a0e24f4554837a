"""The tip of a timeline: a world in memory, which commands turn into events.

Recording, verifying and importing all go through here, so they cannot disagree.
"""

import gc
from collections.abc import Mapping, Sequence
from typing import Any

from content.pack import Pack
from domain import cells
from domain.clock.cells import TIME
from domain.commands import Advance, Command
from domain.content import Content
from domain.draft import Draft
from domain.errors import EverwhenError
from domain.reduce import Outcome, first_world, reduce
from domain.world import Changes, Fact, Refusal, World
from events.codec import RawCells, encode_cells
from events.commands import command_json
from events.event import START, UPDATE, UPGRADE, Event, encode_story
from events.hashing import hash_of, rehash
from replay.moment import Moment

MAX_SEED = 2**63 - 1


class UpdateRefused(EverwhenError):
    """An edit of the pack removes something that the world is using."""


def check_seed(seed: int) -> None:
    if type(seed) is not int or not 0 <= seed <= MAX_SEED:
        raise EverwhenError(f"A seed is a whole number from 0 to {MAX_SEED}, not {seed!r}.")


def first_event(pack: Pack, seed: int) -> tuple[dict[bytes, bytes], Event]:
    """A new game's encoded world, and event 0. Its snapshot is empty: the world is its keyframe."""
    check_seed(seed)
    raw = encode_cells(first_world(pack.content, seed))
    story = encode_story({"type": START, "seed": seed}, None, (), 0)
    return raw, Event(0, 0, cells.RULES_VERSION, hash_of(raw), story, ())


class _Layered(dict[bytes, bytes]):
    """Encoded cells that were written, over those that are stored."""

    def __init__(self, stored: RawCells) -> None:
        super().__init__()
        self.stored = stored

    def __missing__(self, key: bytes) -> bytes:
        return self.stored.get(key, b"")


class Tip:
    def __init__(self, moment: Moment) -> None:
        self.event = moment.event
        self.world: World = moment.cells
        self.content: Content = moment.content
        self._raw = _Layered(moment.raw)

    @property
    def cells_held(self) -> int:
        return len(self._raw)

    def run(self, command: Command, ahead: Moment | None = None) -> tuple[Event, Sequence[Fact]]:
        """Move on by a command. If a rule raises, the tip stays where it was.

        If `ahead` is this world with just that `advance` run, it is not run again.
        """
        # A busy event makes thousands of cells, and frees as many when it ends. Seen halfway, that
        # looks like growth, and collecting for it took a quarter of a large town's time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            outcome = ahead and self._outcome_in(ahead, command)
            world, changes, facts, refusal = outcome or reduce(self.content, self.world, command)
            return self.record(command_json(command), world, changes, facts, refusal), facts
        finally:
            if collecting:
                gc.enable()

    def _outcome_in(self, ahead: Moment, command: Command) -> Outcome | None:
        """Slicing never matters, so the slices that led to a moment add up to one `advance`."""
        alike = ahead.event == self.event and ahead.content is self.content
        if not (alike and command == Advance(ahead.offset_ms)):
            return None
        draft = Draft(self.content, self.world)
        draft.writes.update(ahead.since_event)
        world, changes = draft.finish()
        world.derived = ahead.cells.derived
        return Outcome(world, changes, ahead.facts, None)

    def record(
        self,
        command: Mapping[str, Any],
        world: World,
        changes: Changes,
        facts: Sequence[Fact] = (),
        refusal: Refusal | None = None,
    ) -> Event:
        raw = encode_cells(changes)
        state_hash = rehash(self.event.state_hash, self._raw.__getitem__, raw)
        return self._move_on(command, world, raw, state_hash, facts, refusal)

    def update(self, content: Content) -> tuple[Event, Sequence[Fact]]:
        """Move on to an edited pack, or raise `UpdateRefused` and stay."""
        from domain.update import update

        world, changes, facts, refusal = update(self.content, content, self.world)
        if refusal:
            raise UpdateRefused(f"{refusal.message} The save is unchanged.")
        event = self.record({"type": UPDATE}, world, changes, facts)
        self.content = content
        return event, facts

    def upgrade(self) -> Event:
        """Move a stored world to today's rules: every cell in today's shape, and a fresh hash."""
        today = encode_cells(self.world)
        raw = {key: cell for key, cell in today.items() if cell != self._raw[key]}
        command = {"type": UPGRADE, "from": self.event.rules, "to": cells.RULES_VERSION}
        return self._move_on(command, self.world, raw, hash_of(today), (), None)

    def _move_on(
        self,
        command: Mapping[str, Any],
        world: World,
        raw: RawCells,
        state_hash: int,
        facts: Sequence[Fact],
        refusal: Refusal | None,
    ) -> Event:
        time_ms = world[TIME].ms
        story = encode_story(command, refusal, facts, time_ms)
        seq = self.event.seq + 1
        self.event = Event(seq, time_ms, cells.RULES_VERSION, state_hash, story, tuple(raw.items()))
        self.world = world
        self._raw.update(raw)
        return self.event
