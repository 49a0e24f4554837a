"""A state machine that plays any pack in a real save, beside a model that uses only `reduce`."""

from contextlib import ExitStack
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from attrs import evolve
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from content.sources import DEFAULT_PACK, read_pack
from domain.commands import Advance, Command
from domain.reduce import reduce
from events.commands import CommandLike, parse_command
from events.event import Event
from everwhen.game import Game
from everwhen.testing import strategies
from replay.bot import Bot
from replay.fuzz.checks import check_slicing
from replay.fuzz.rig import Rig
from replay.moment import Cursor
from replay.timeline import PathLike


class GameMachine(RuleBasedStateMachine):
    """Subclass it to name a pack, and to add rules and invariants.

    Read the game through `game`. Change it only through `execute`, which keeps the model in step.
    """

    pack: ClassVar[PathLike] = DEFAULT_PACK

    def __init__(self) -> None:
        super().__init__()
        self._resources, self._batches = ExitStack(), ExitStack()
        self._names = (f"branch-{number}" for number in count())

    @property
    def game(self) -> Game:
        return self._rig.game

    def execute(self, command: CommandLike) -> Event:
        last = self.game.seq
        event = self._rig.execute(parse_command(command))
        if event.seq > last:
            self.after(event)
        return event

    def after(self, event: Event) -> None:
        """Override this to check something after each command. An invariant follows each rule."""

    @initialize(seed=strategies.seeds, events=st.integers(0, 400))
    def start(self, seed: int, events: int) -> None:
        folder = Path(self._resources.enter_context(TemporaryDirectory(prefix="everwhen-")))
        game = self._resources.enter_context(Game.create(folder / "s", read_pack(self.pack), seed))
        self._rig = Rig(game)
        self._resources.callback(lambda: self.game.close())
        self.let_a_bot_play(seed, events)

    def teardown(self) -> None:
        with self._resources:
            self._batches.close()

    @rule(seed=strategies.seeds, events=st.integers(1, 100))
    def let_a_bot_play(self, seed: int, events: int) -> None:
        bot = Bot(lambda: (self._rig.content, self._rig.world), seed)
        with self.game.batch():
            for command in islice(bot.commands(), events):
                self.execute(command)

    def _any_command(self, data: st.DataObject) -> Command:
        return data.draw(strategies.commands(self._rig.content, self._rig.world))

    @rule(data=st.data())
    def send_any_command(self, data: st.DataObject) -> None:
        self.execute(self._any_command(data))

    @rule(data=st.data())
    def send_a_legal_command(self, data: st.DataObject) -> None:
        command = data.draw(strategies.legal_commands(self._rig.content, self._rig.world))
        event = self.execute(command)
        assert event.ok, f"{command} is said to be legal, and is refused: {event.error}"

    @rule(data=st.data(), request_id=st.sampled_from("abc"), times=st.integers(1, 2))
    def send_a_request(self, data: st.DataObject, request_id: str, times: int) -> None:
        """With so few ids, many are repeated: for the same command, and for another."""
        first = self._rig.requests().get(request_id)
        again = first.command if first and data.draw(st.booleans()) else None
        command = again or evolve(self._any_command(data), request_id=request_id)
        for _ in range(times):
            self.execute(command)

    @rule()
    def drop_the_index(self) -> None:
        self._rig.drop_index()

    @rule(data=st.data())
    def pass_time_in_slices(self, data: st.DataObject) -> None:
        content, world = self._rig.content, self._rig.world
        slices = data.draw(strategies.slicings(content=content), label="slices")
        check_slicing(content, world, slices, reduce(content, world, Advance(sum(slices))))
        for ms in slices:
            self.execute(Advance(ms))

    def _a_branch(self, data: st.DataObject) -> str:
        return data.draw(st.sampled_from(list(self._rig.branches)), label="branch")

    def _an_event(self, data: st.DataObject) -> tuple[int, str]:
        branch = self._a_branch(data)
        return data.draw(st.integers(0, len(self._rig.branches[branch]) - 1), label="seq"), branch

    @rule(data=st.data(), cold=st.booleans())
    def seek_an_event(self, data: st.DataObject, cold: bool) -> None:
        if cold:
            self.game.commit()
            self.game.forget()
        seq, branch = self._an_event(data)
        self._rig.check_cursor(Cursor(seq), branch)

    @rule(data=st.data())
    def seek_a_time(self, data: st.DataObject) -> None:
        seq, branch = self._an_event(data)
        times = [step.event.time_ms for step in self._rig.branches[branch][seq : seq + 2]]
        self._rig.check_time(data.draw(st.integers(times[0], times[-1]), label="ms"), branch)

    @rule(data=st.data(), moves=st.lists(st.integers(-2000, 2000), min_size=1, max_size=5))
    def scrub(self, data: st.DataObject, moves: list[int]) -> None:
        seq, branch = self._an_event(data)
        cursor = Cursor(seq)
        for ms in moves:
            cursor = self.game.moved(cursor, ms, branch)
            self._rig.check_cursor(cursor, branch)

    @rule(data=st.data())
    def seek_in_a_viewer(self, data: st.DataObject) -> None:
        seq, branch = self._an_event(data)
        self.game.commit()
        with Game(self.game.path, readonly=True) as viewer:
            self._rig.check_cursor(Cursor(seq), branch, viewer)

    @rule(data=st.data())
    def start_a_branch(self, data: st.DataObject) -> None:
        self._rig.branch(next(self._names), *self._an_event(data))

    @precondition(lambda self: len(self._rig.branches) > 1)
    @rule(data=st.data())
    def switch_branch(self, data: st.DataObject) -> None:
        self._rig.switch(self._a_branch(data))

    @rule(data=st.data())
    def rename_a_branch(self, data: st.DataObject) -> None:
        self._rig.rename(self._a_branch(data), next(self._names))

    @precondition(lambda self: len(self._rig.branches) > 1)
    @rule(data=st.data())
    def delete_a_branch(self, data: st.DataObject) -> None:
        others = [name for name in self._rig.branches if name != self._rig.current]
        self._rig.delete(data.draw(st.sampled_from(others), label="branch"))

    @rule(begin=st.booleans())
    def begin_or_end_a_batch(self, begin: bool) -> None:
        if begin:
            self._batches.enter_context(self.game.batch())
        else:
            self._batches.close()

    @rule()
    def reopen(self) -> None:
        self._rig.reopen()

    @rule()
    def verify(self) -> None:
        self._rig.verify()

    @invariant()
    def every_branch_ends_as_its_model_does(self) -> None:
        self._rig.check_tips()
