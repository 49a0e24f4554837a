"""What holds for any commands in any pack. `--everwhen-deep` tries many more."""

from contextlib import contextmanager
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import attrs
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import everwhen
from content.sources import read_pack
from domain.commands import Advance, Move
from domain.reduce import reduce
from domain.space.cells import PLAYER
from events import codec, commands
from everwhen import testing
from render.projection import project
from replay.bot import Bot
from replay.fuzz import witness
from replay.fuzz.steps import first_step
from tests.support.packs import PROVING_GROUND

SEED = 7
loaded = cache(read_pack)


class Steps(list):
    def __repr__(self):
        return repr(commands_of(self))


@st.composite
def games(draw, content):
    """The steps of a game: stretches of a bot's play, with a few other commands after each."""
    steps = Steps([first_step(content, SEED)])

    def run(command):
        steps.append(steps[-1].then(command, reduce(content, steps[-1].world, command)))

    for events in (120, draw(st.integers(0, 100)), draw(st.integers(0, 30))):
        bot = Bot(lambda: (content, steps[-1].world), draw(st.integers(0, 10**6)))
        for command in islice(bot.commands(), events):
            run(command)
        for _ in range(draw(st.integers(1, 4))):
            run(draw(testing.commands(content, steps[-1].world)))
    return steps


@pytest.fixture
def for_any_game(everwhen_settings):
    def run(prop, pack, **changes):
        examples = everwhen_settings.max_examples // 3

        @settings(everwhen_settings, max_examples=examples, **changes)
        @given(games(loaded(pack).content), st.data())
        def holds(steps, data):
            prop(loaded(pack), steps, data)

        holds()

    return run


@contextmanager
def recorded(pack, steps):
    with (
        TemporaryDirectory() as folder,
        everwhen.Game.create(Path(folder) / "save", pack, SEED) as game,
    ):
        with game.batch():
            for command in commands_of(steps):
                game.execute(command)
        yield game


def commands_of(steps):
    return [step.command for step in steps if step.command]


def seqs(steps):
    return st.integers(0, len(steps) - 1)


def is_at(moment, step):
    return (moment.hash, dict(moment.cells)) == (step.event.hash, dict(step.world))


def another_process_gives_the_same_hashes(pack, steps, _):
    assert witness.first_dispute(pack, SEED, steps) is None


def any_slicing_gives_the_same_world(pack, steps, data):
    slices = data.draw(testing.slicings(content=pack.content))
    for step in steps[:: 25 if pack.content.townsfolk else 1]:
        whole, world, facts = reduce(pack.content, step.world, Advance(sum(slices))), step.world, ()
        for ms in slices:
            outcome = reduce(pack.content, world, Advance(ms))
            world, facts = outcome.world, facts + outcome.facts
        assert (dict(world), facts) == (dict(whole.world), whole.facts)


def a_refusal_changes_nothing_but_the_facing(pack, steps, data):
    for step in steps[::12]:
        command = data.draw(testing.illegal_commands(pack.content, step.world))
        outcome, expected = reduce(pack.content, step.world, command), dict(step.world)
        if isinstance(command, Move):
            expected[PLAYER] = attrs.evolve(expected[PLAYER], facing=outcome.world[PLAYER].facing)
        assert outcome.refusal
        assert (dict(outcome.world), outcome.facts) == (expected, ())


def hashes_with(meddle, pack, steps):
    step = first_step(pack.content, SEED)
    for command in commands_of(steps):
        meddle(step.world)
        step = step.then(command, reduce(pack.content, step.world, command))
    return step.event, codec.encode_cells(step.world)


def drawing_changes_nothing(pack, steps, _):
    drawn = hashes_with(lambda world: project(pack.content, world), pack, steps)

    assert drawn == (steps[-1].event, codec.encode_cells(steps[-1].world))


def drop_indexes(content):
    """attrs keeps each cached property in a slot that is no field."""
    scenes, dropped = content.scenes.values(), 0
    for holder in (content, *scenes, *(scene.map for scene in scenes), *content.tasks.values()):
        cls = type(holder)
        for name in set(cls.__slots__) - {*attrs.fields_dict(cls), "__weakref__"}:
            getattr(holder, name)
            object.__delattr__(holder, name)
            dropped += 1
    assert dropped > len(scenes)
    for made in (codec._keys, codec._structurers, codec._unstructurers):
        made.clear()
    commands._unstructurer.cache_clear()


def dropping_the_indexes_changes_no_hash(pack, steps, _):
    turn = cycle(range(15))

    def forget(world):
        if (count := next(turn)) % 4 == 0:
            world.derived = None
        if count == 0:
            drop_indexes(pack.content)

    forgetful = hashes_with(forget, pack, steps)

    assert forgetful == (steps[-1].event, codec.encode_cells(steps[-1].world))


def any_route_to_an_event_gives_its_world(pack, steps, data):
    jumps = data.draw(st.lists(seqs(steps), max_size=10))
    with recorded(pack, steps) as game, everwhen.open(game.path, readonly=True) as viewer:
        assert all(is_at(viewer.at(step.event.seq), step) for step in steps[:-40:-1])
        assert all(is_at(game.at(step.event.seq), step) for step in steps[::5])
        for seq in jumps:
            viewer.forget()
            assert is_at(viewer.at(seq), steps[seq])
            last = [step for step in steps if step.event.time_ms <= steps[seq].event.time_ms][-1]
            assert is_at(game.at_time(last.event.time_ms), last)


def reopening_changes_nothing(pack, steps, data):
    first = data.draw(seqs(steps))
    second = data.draw(st.integers(first, len(steps) - 1))
    with recorded(pack, steps[: first + 1]) as game:
        game.close()
        for part in (steps[first + 1 : second + 1], steps[second + 1 :]):
            with everwhen.open(game.path) as again, again.batch():
                assert [again.execute(step.command) for step in part] == [s.event for s in part]
        with everwhen.open(game.path) as again:
            assert dict(again.world) == dict(steps[-1].world)
            assert again.verify(workers=1).ok


def a_branch_never_changes_another(pack, steps, data):
    fork = data.draw(seqs(steps))
    with recorded(pack, steps) as game:
        game.branch("side", fork)
        assert is_at(game.at(), steps[fork])
        game.bot(30)
        side = list(game.events())
        game.branch("twig", data.draw(st.integers(0, game.seq)))
        game.bot(30, seed=1)
        twig = list(game.events())
        game.forget()
        assert list(game.events(branch="side")) == side
        game.delete_branch("side")
        game.forget()
        assert list(game.events()) == twig
        assert list(game.events(branch="main")) == [step.event for step in steps]
        assert is_at(game.at(branch="main"), steps[-1])


def a_repeated_request_appends_nothing(pack, steps, data):
    cut = data.draw(st.integers(1, len(steps) - 1))
    request = attrs.evolve(steps[cut].command, request_id="once")
    with recorded(pack, steps[:cut]) as game:
        first = game.execute(request)
        game.bot(10)
        game.close()
        with everwhen.open(game.path) as again:
            assert again.execute(request) == first
            assert (again.seq, first.hash) == (cut + 10, steps[cut].event.hash)


IN_MEMORY = [
    another_process_gives_the_same_hashes,
    any_slicing_gives_the_same_world,
    a_refusal_changes_nothing_but_the_facing,
    drawing_changes_nothing,
    dropping_the_indexes_changes_no_hash,
]
ON_DISK = [
    any_route_to_an_event_gives_its_world,
    reopening_changes_nothing,
    a_branch_never_changes_another,
    a_repeated_request_appends_nothing,
]


@pytest.mark.parametrize("prop", IN_MEMORY)
def test_in_memory(prop, pack, for_any_game):
    for_any_game(prop, pack)


@pytest.mark.parametrize("pack", ["market-town", "remaining-time"], indirect=True)
@pytest.mark.parametrize("prop", ON_DISK)
def test_on_disk(prop, pack, tiny_chapters, for_any_game):
    for_any_game(prop, pack)


@pytest.mark.parametrize("prop", ON_DISK)
def test_on_disk_in_chapters_of_the_usual_size(prop, for_any_game):
    for_any_game(prop, PROVING_GROUND)


@pytest.mark.parametrize(
    ("fault", "prop"),
    [
        ("set order anywhere", another_process_gives_the_same_hashes),
        ("slicing", any_slicing_gives_the_same_world),
        ("global counter", drawing_changes_nothing),
        ("global counter", dropping_the_indexes_changes_no_hash),
        ("global counter", any_route_to_an_event_gives_its_world),
        ("global counter", reopening_changes_nothing),
        ("misplaced fork", a_branch_never_changes_another),
        ("forgotten request", a_repeated_request_appends_nothing),
    ],
)
def test_a_planted_fault_breaks_the_property(fault, prop, plant, for_any_game):
    plant(fault)

    with pytest.raises(AssertionError):
        for_any_game(prop, PROVING_GROUND, phases=[Phase.generate])
