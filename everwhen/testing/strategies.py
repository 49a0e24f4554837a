"""Hypothesis strategies for any pack. `game.content` and `game.world` supply their arguments."""

from itertools import islice

from hypothesis import strategies as st

from domain import commands as do
from domain import legal
from domain.clock.cells import CLOCK
from domain.commands import MAX_ADVANCE_MS, Command
from domain.content import Content
from domain.reduce import first_world, reduce
from domain.shapes import MAX_INT, WEEK_SECONDS
from domain.space.definitions import SIDES, Scene
from domain.story.cells import DIALOGUE
from domain.story.dialogue import offered
from domain.world import World
from replay.bot import Bot
from replay.tip import MAX_SEED

seeds = st.integers(0, MAX_SEED)
_durations = st.integers(1, 400) | st.integers(1, 60_000) | st.integers(1, MAX_ADVANCE_MS)
_sprints = st.none() | st.booleans()


def slicings(most: int = 6) -> st.SearchStrategy[list[int]]:
    """The lengths in ms of two or more advances, which one advance could also cover."""
    lengths = _durations.map(lambda ms: min(ms, MAX_ADVANCE_MS // most))
    return st.lists(lengths, min_size=2, max_size=most)


def legal_commands(content: Content, world: World) -> st.SearchStrategy[Command]:
    """Commands that are accepted in this world."""
    advances = st.builds(do.Advance, _durations)
    return st.sampled_from(legal.legal_commands(content, world)) | advances


def illegal_commands(content: Content, world: World) -> st.SearchStrategy[Command]:
    """Commands that are well formed, and refused in this world."""
    any_command = commands(content, world)
    return any_command.map(
        lambda c: c if reduce(content, world, c).refusal else do.Choose("", revision=MAX_INT)
    )


def commands(content: Content, world: World, console: bool = True) -> st.SearchStrategy[Command]:
    """Well-formed commands of every type, accepted or not, that name the pack's own things."""
    targets = st.sampled_from([*legal.within_reach(content, world), *content.entities, "nobody"])
    choices = offered(content, world) or [
        choice for interaction in content.interactions.values() for choice in interaction.choices
    ]
    story_time, revision = world[CLOCK].story_time, world[DIALOGUE].revision
    options: list[st.SearchStrategy[Command]] = [
        st.builds(do.Advance, _durations),
        st.builds(
            lambda side, sprint: do.Move(side[0], side[1], sprint), st.sampled_from(SIDES), _sprints
        ),
        st.builds(
            lambda side, sprint: do.Steer(side[0], side[1], sprint),
            st.sampled_from([*SIDES, (0, 0)]),
            _sprints,
        ),
        st.builds(do.Interact, targets),
        st.builds(
            do.Choose,
            st.sampled_from([*(choice.id for choice in choices), "nothing"]),
            st.none() | st.integers(max(revision - 1, 0), revision + 1),
            st.none() | st.integers(1, 24),
        ),
        st.sampled_from([do.Cancel(), do.CloseDialogue()]),
        st.builds(do.WaitUntil, st.integers(max(story_time - 1, 0), story_time + WEEK_SECONDS + 1)),
        st.builds(do.SetClockSpeed, st.integers(1, 3600)),
    ]
    if console:
        options += [
            st.sampled_from(list(content.scenes)).flatmap(lambda i: _teleports(content.scenes[i])),
            st.builds(do.AdvanceStoryTime, st.integers(1, WEEK_SECONDS)),
            st.just(do.NextScene()),
        ]
    return st.one_of(options)


def _teleports(scene: Scene) -> st.SearchStrategy[Command]:
    x, y = st.integers(-1, scene.map.width), st.integers(-1, scene.map.height)
    return st.builds(do.Teleport, st.just(scene.id), x, y)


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
