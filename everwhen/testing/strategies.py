"""Hypothesis strategies for any pack. `game.content` and `game.world` supply their arguments."""

from itertools import islice

from hypothesis import strategies as st

from domain import commands as do
from domain import legal
from domain.commands import MAX_ADVANCE_MS, Command
from domain.content import Content
from domain.reduce import first_world, reduce
from domain.shapes import MAX_INT
from domain.world import World
from replay.bot import Bot
from replay.fuzz.dice import Dice
from replay.fuzz.horizon import longest_advance
from replay.tip import MAX_SEED

seeds = st.integers(0, MAX_SEED)


def _durations(most: int) -> st.SearchStrategy[int]:
    return st.one_of([st.integers(1, min(bound, most)) for bound in (400, 60_000, most)])


def slicings(most: int = 6, content: Content | None = None) -> st.SearchStrategy[list[int]]:
    """The lengths in ms of two or more advances, which one advance could also cover.

    Given a town, they are short enough to run quickly in it.
    """
    longest = longest_advance(content) if content else MAX_ADVANCE_MS
    return st.lists(_durations(longest // most), min_size=2, max_size=most)


def legal_commands(content: Content, world: World) -> st.SearchStrategy[Command]:
    """Commands that are accepted in this world."""
    advances = st.builds(do.Advance, _durations(longest_advance(content)))
    return st.sampled_from(legal.legal_commands(content, world)) | advances


def illegal_commands(content: Content, world: World) -> st.SearchStrategy[Command]:
    """Commands that are well formed, and refused in this world."""
    any_command = commands(content, world)
    return any_command.map(
        lambda c: c if reduce(content, world, c).refusal else do.Choose("", revision=MAX_INT)
    )


def commands(content: Content, world: World, console: bool = True) -> st.SearchStrategy[Command]:
    """Well-formed commands of every type, accepted or not, that name the pack's own things."""
    throws = [Dice.player_command] * 4 + [Dice.console_command, Dice.cheat] * console
    return st.builds(
        lambda throw, random: throw(Dice(content, world, random, reckless=True)),
        st.sampled_from(throws),
        st.randoms(use_true_random=False),
    )


def worlds(content: Content, most_events: int = 500) -> st.SearchStrategy[World]:
    """Worlds that real play leads to: a bot's, then a few commands of any kind."""

    @st.composite
    def played(draw: st.DrawFn) -> World:
        world = first_world(content, draw(seeds))
        bot = Bot(lambda: (content, world), draw(seeds))
        for command in islice(bot.commands(), draw(st.integers(0, most_events))):
            world = reduce(content, world, command).world
        for _ in range(draw(st.integers(0, 3))):
            world = reduce(content, world, draw(commands(content, world))).world
        return world

    return played()
