"""A real save beside its model. Whatever is done to one is done to both, and they must agree."""

from bisect import bisect_right
from typing import Generic, TypeVar

from domain.commands import Advance, Command
from domain.reduce import reduce
from domain.world import World
from events.codec import encode_cells
from events.commands import CommandError
from events.event import Event
from events.hashing import hash_of, hash_text
from replay.fuzz.checks import check_untouched, checked_start, checked_step
from replay.fuzz.faults import Fault, require_same, require_same_cells
from replay.fuzz.steps import Step
from replay.history import History
from replay.moment import Cursor, Moment
from replay.timeline import Timeline
from replay.verify import verify

_Game = TypeVar("_Game", bound=Timeline)
_WORDING = "should be {}, and the save gives {}"


class Rig(Generic[_Game]):
    """Give it a new game. Each method raises `Fault` if a check fails."""

    def __init__(self, game: _Game) -> None:
        self.game = game
        self.content = game.content
        self.current = game.current_branch
        self.branches = {self.current: [checked_start(self.content, game.event().command["seed"])]}
        self.unfinished: Command | None = None
        """A command that the model could not make a step of."""

    @property
    def steps(self) -> list[Step]:
        return self.branches[self.current]

    @property
    def world(self) -> World:
        return self.steps[-1].world

    def requests(self) -> dict[str, Step]:
        """The steps of the current branch that had a request id."""
        return {s.command.request_id: s for s in self.steps if s.command and s.command.request_id}

    def execute(self, command: Command) -> Event:
        if command.request_id and (first := self.requests().get(command.request_id)):
            return self._repeat(command, first)
        before, self.unfinished = self.steps[-1], command
        step = checked_step(self.content, before, command)
        self.steps.append(step)
        self.unfinished = None
        _require_event(step.event, self.game.execute(command), before.world)
        return step.event

    def _repeat(self, command: Command, first: Step) -> Event:
        try:
            answer = self.game.execute(command)
        except CommandError:
            answer = None
        expected = first.event if command == first.command else None
        _require("a repeated request's answer", expected, answer)
        self.check_branches()
        return first.event

    def branch(self, name: str, at: int, source: str) -> None:
        self.game.branch(name, at, source)
        self.branches[name], self.current = self.branches[source][: at + 1], name
        self.check_branches()

    def switch(self, branch: str) -> None:
        self.game.switch(branch)
        self.current = branch

    def rename(self, branch: str, name: str) -> None:
        self.game.rename_branch(branch, name)
        self.branches[name] = self.branches.pop(branch)
        self.current = name if self.current == branch else self.current

    def delete(self, branch: str) -> None:
        self.game.delete_branch(branch)
        del self.branches[branch]

    def drop_index(self) -> None:
        """The save's alone, which must then derive one that serves as well as the model's."""
        self.game.world.derived = None

    def reopen(self) -> None:
        self.game.close()
        self.game = type(self.game)(self.game.path)
        self.check_tips()

    def check_branches(self) -> None:
        heads = {name: len(steps) - 1 for name, steps in self.branches.items()}
        _require("the branches", heads, {b.name: b.head for b in self.game.branches()})
        _require("the current branch", self.current, self.game.current_branch)

    def check_tips(self) -> None:
        """The live world, and the stored end of every branch."""
        self.check_branches()
        _require_cells(self.world, self.game.world)
        for name, steps in self.branches.items():
            self.check_cursor(Cursor(len(steps) - 1), name)

    def span(self, seq: int, branch: str) -> int:
        """The ms of the `advance` after an event, if that is what follows it."""
        following = [step.command for step in self.branches[branch][seq + 1 : seq + 2]]
        return sum(command.ms for command in following if isinstance(command, Advance))

    def check_cursor(self, cursor: Cursor, branch: str, viewer: History | None = None) -> Moment:
        moment = (viewer or self.game).at_cursor(cursor, branch)
        step = self.branches[branch][cursor.seq]
        world = step.world
        check_untouched(step, dict(world))
        if cursor.offset_ms:
            world = reduce(self.content, world, Advance(cursor.offset_ms)).world
        _require_cells(world, moment.cells)
        _require_event(step.event, moment.event, step.world)
        _require("the hash", hash_text(hash_of(encode_cells(world))), moment.hash)
        return moment

    def check_time(self, ms: int, branch: str, viewer: History | None = None) -> Moment:
        steps = self.branches[branch]
        seq = bisect_right(steps, ms, key=lambda step: step.event.time_ms) - 1
        cursor = Cursor(seq, ms - steps[seq].event.time_ms if self.span(seq, branch) else 0)
        _require("the cursor at a time", cursor, (viewer or self.game).cursor_at_time(ms, branch))
        return self.check_cursor(cursor, branch, viewer)

    def verify(self) -> None:
        self.game.commit()
        if divergence := verify(self.game, workers=1).first_divergence:
            raise Fault("storage", "verify", str(divergence))


def _require(subject: str, expected: object, found: object) -> None:
    if expected != found:
        raise Fault("storage", subject, f"{subject} {_WORDING.format(expected, found)}.")


def _require_event(expected: Event, found: Event, before: World) -> None:
    if expected != found:
        require_same("storage", before, expected, found, _WORDING)
        _require("the event", expected, found)


def _require_cells(expected: World, found: World) -> None:
    a, b = dict(expected), dict(found)
    if a != b:
        require_same_cells("storage", a, b, {*a, *b}, _WORDING)
