"""What holds for any commands, in a crowded pack under each kind of clock."""

from collections import Counter
from functools import cache
from itertools import pairwise

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st

from domain import commands as c
from domain.cells import CELL_TYPES
from domain.legal import legal_commands
from domain.reduce import reduce
from domain.space.cells import OFF_STAGE, PLAYER, Actor
from domain.space.definitions import SIDES
from tests.support.packs import edited, load_files, set_var, tick_clock
from tests.support.play import Play, play

QUICK = settings(derandomize=True, database=None, deadline=None, max_examples=100)
CLOCKS = {
    "tick": tick_clock(1, 700, initialBalanceSeconds=120_000),
    "dying tick": tick_clock(1, 700, initialBalanceSeconds=1500),
    "dying rate": {"rate": 7, "initialBalanceSeconds": 9},
}
MUSTER = (c.Interact("foreman"), c.Choose("muster"))
UNLOCK = (c.Interact("foreman"), c.Choose("unlock"))
CHOICES = ["work", "hire", "muster", "dismiss", "pace", "bribe", "sleep", "dawn", "take"]

sides = st.sampled_from(SIDES)
any_command = st.one_of(
    st.builds(c.Advance, st.integers(1, 400)),
    st.builds(lambda side, sprint: c.Move(*side, sprint), sides, st.booleans()),
    st.builds(lambda side, sprint: c.Steer(*side, sprint), sides, st.booleans()),
    st.builds(c.Interact, st.sampled_from(["foreman", "ann", "bed", "purse", "shed-door"])),
    st.builds(c.Choose, st.sampled_from(CHOICES), hours=st.none() | st.integers(1, 24)),
    st.builds(c.Teleport, st.sampled_from(["yard", "shed"]), st.integers(0, 6), st.integers(0, 5)),
    st.builds(c.WaitUntil, st.integers(64_000, 70_000)),
    st.builds(c.SetClockSpeed, st.integers(1, 3)),
    st.sampled_from([c.Cancel(), c.CloseDialogue(), c.NextScene(), c.Steer(0, 0)]),
)
clocks = st.sampled_from(sorted(CLOCKS))
openings = st.sampled_from([MUSTER, UNLOCK + MUSTER, ()])
# A number picks one of the commands that are legal at that point.
scripts = st.lists(any_command | st.integers(0, 20), min_size=8, max_size=30)


@cache
def ground(clock):
    mortal = CLOCKS[clock] | {"onLifeOut": [set_var("spent"), set_var("unlocked")]}
    return load_files(edited({"stories/things.json": {"clock": mortal}}))


def turns(clock, opening, script):
    """The game before each command, and the command. The caller need not send it."""
    game = Play(ground(clock))
    for command in (*opening, *script):
        if isinstance(command, int):
            legal = legal_commands(game.content, game.world)
            command = legal[command % len(legal)]
        yield game, command
        game.send(command)


@QUICK
@given(
    clocks, openings, scripts, st.lists(st.integers(1, 3000), min_size=2, max_size=5, unique=True)
)
def test_any_slicing_gives_the_same_world_and_facts(clock, opening, script, cuts):
    slices = [b - a for a, b in pairwise([0, *sorted({*cuts, 50, 100, 200})])]
    for game, _ in turns(clock, opening, script):
        whole = reduce(game.content, game.world, c.Advance(sum(slices)))
        world, facts = game.world, ()
        for ms in slices:
            outcome = reduce(game.content, world, c.Advance(ms))
            world, facts = outcome.world, facts + outcome.facts
        assert (dict(world), facts) == (dict(whole.world), whole.facts)


@QUICK
@given(clocks, openings, scripts)
def test_a_refusal_changes_nothing_but_the_facing(clock, opening, script):
    for game, command in turns(clock, opening, script):
        outcome = reduce(game.content, game.world, command)
        if outcome.refusal:
            expected = dict(game.world)
            if isinstance(command, c.Move):
                expected[PLAYER] = attrs.evolve(game.player, facing=outcome.world[PLAYER].facing)
            assert (dict(outcome.world), outcome.facts) == (expected, ())
            assert not isinstance(command, c.Advance)


@QUICK
@given(clocks, openings, scripts)
def test_actors_keep_to_the_floor_and_never_share_or_reserve_one_tile(clock, opening, script):
    for game, _ in turns(clock, opening, script):
        actors = [cell for cell in game.world.values() if isinstance(cell, Actor)]
        held = Counter(
            (actor.scene, place.tile)
            for actor in actors
            for place in (actor, actor.motion)
            if place and actor.scene != OFF_STAGE
        )
        assert set(held.values()) == {1}
        assert all(game.content.scenes[scene].map.is_floor(tile) for scene, tile in held)


@QUICK
@given(clocks, openings, scripts)
def test_every_legal_command_is_accepted_and_none_is_a_console_command(clock, opening, script):
    for game, _ in turns(clock, opening, script):
        legal = legal_commands(game.content, game.world)
        assert legal
        for command in legal:
            assert reduce(game.content, game.world, command).refusal is None
            assert not isinstance(command, c.Teleport | c.AdvanceStoryTime | c.NextScene)


def is_plain(value):
    if attrs.has(type(value)):
        return is_plain(attrs.astuple(value, recurse=False))
    if type(value) is tuple:
        return all(map(is_plain, value))
    if type(value) is int:
        return -(2**63) <= value < 2**63
    return value is None or type(value) in (str, bool)


@QUICK
@given(clocks, openings, scripts)
def test_changes_are_exact_and_cells_hold_only_plain_values(clock, opening, script):
    for game, command in turns(clock, opening, [*script, c.Advance(c.MAX_ADVANCE_MS)]):
        outcome = reduce(game.content, game.world, command)
        before, after = dict(game.world), dict(outcome.world)
        differing = {key for key in before | after if before.get(key) != after.get(key)}
        assert outcome.changes == {key: after.get(key) for key in differing}
        assert all(type(cell) is CELL_TYPES[key.split("/")[0]] for key, cell in after.items())
        assert is_plain((*after.values(), *outcome.facts))


@QUICK
@given(
    st.builds(tick_clock, st.integers(1, 3), st.integers(1, 900))
    | st.fixed_dictionaries({"rate": st.integers(0, 3600)}),
    st.integers(1, 3000),
    st.lists(st.tuples(st.integers(1, 2500), st.integers(1, 3)), min_size=1, max_size=4),
)
def test_the_clock_equals_one_that_counts_every_millisecond(clock, life, script):
    mortal = {"startTimeSeconds": 0, "initialBalanceSeconds": life, "onLifeOut": [set_var("flag")]}
    game = play("@", clock=clock | mortal)
    period = clock.get("realSecondsPerTick", 0) * 1000
    now = elapsed = spent = 0
    death = []
    for ms, speed in script:
        game.do(c.Advance(ms))
        for _ in range(ms):
            now += 1
            if not period:
                spent += now * clock["rate"] // 1000 - (now - 1) * clock["rate"] // 1000
            elif (elapsed := (elapsed + 1) % period) == 0:
                spent += clock["gameSecondsPerTick"]
            if spent >= life and not death:
                death = [(now, {})]
        assert (game.clock, game.reported("life.ran_out")) == ((spent, life - spent), death)
        if period:
            game.do(c.SetClockSpeed(speed))
            elapsed, period = elapsed * speed * 1000 // period, speed * 1000
