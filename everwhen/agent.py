"""A Gymnasium environment over any pack. It needs the extra `agent`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from hashlib import blake2b
from itertools import count
from operator import index
from typing import Any, NamedTuple

import numpy as np

from content.sources import DEFAULT_PACK, read_pack
from domain.body.api import is_dead
from domain.clock.cells import CLOCK
from domain.commands import Advance, Command
from domain.errors import EverwhenError
from domain.reduce import reduce
from domain.story.cells import task_key
from domain.world import Fact, World
from everwhen.game import Game
from replay.agent.actions import WAIT, action_names, open_actions, time_taken
from replay.agent.casting import check_playable, wait_for_part
from replay.agent.encoding import STATS, Encoder
from replay.agent.perception import perceive
from replay.agent.report import observation
from replay.beginning import Wishes
from replay.timeline import PathLike, Place
from replay.tip import MAX_SEED, check_seed

try:
    import gymnasium
except ImportError:
    raise ImportError("everwhen.agent needs Gymnasium: pip install 'everwhen[agent]'") from None

__all__ = ["STATS", "Env", "State", "progress"]

Observation = dict[str, Any]

_OPTIONS = ("season", "template")


def progress(facts: Sequence[Fact]) -> float:
    """The usual reward: 1 for each step of a task, and -1 for a death."""
    return float(sum((f.event == "step.completed") - (f.event == "player.died") for f in facts))


class State(NamedTuple):
    """From `Env.clone`. It shares the world with the environment, and nothing changes it."""

    world: World
    steps: int
    place: Place | None
    origin: bytes
    """A digest of the pack and the actor."""


class Env(gymnasium.Env[Observation, np.int64]):
    """Plays the player, or the townsperson `actor`.

    With `save`, a new file, each episode and each restored state is recorded there as a branch.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 5}  # noqa: RUF012

    def __init__(
        self,
        pack: PathLike = DEFAULT_PACK,
        *,
        save: PathLike | None = None,
        actor: str | None = None,
        max_steps: int = 10_000,
        reward: Callable[[Sequence[Fact]], float] = progress,
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(max_steps, int | np.integer) or max_steps < 1:
            raise EverwhenError(f"max_steps is a whole number from 1, not {max_steps!r}.")
        if render_mode not in (None, "ansi"):
            raise EverwhenError(f"The only render_mode is 'ansi', not {render_mode!r}.")
        self.render_mode = render_mode
        self._pack, self._save, self._actor = read_pack(pack), save, actor
        if actor is not None:
            check_playable(self._pack.content, actor)
        self._origin = blake2b(repr((actor, sorted(self._pack.sources.items()))).encode()).digest()
        self._max_steps, self._reward = max_steps, reward
        self._encoder = Encoder(self._pack.content, actor)
        self.action_names = action_names(self._pack.content, actor)
        self.vocabulary = self._encoder.vocabulary
        self.game: Game | None = None
        """The open save, once an episode has begun."""
        self.action_space = gymnasium.spaces.Discrete(len(self.action_names))
        self.observation_space = gymnasium.spaces.Dict(
            {
                name: gymnasium.spaces.Box(0, most, shape, dtype)
                for name, (shape, dtype, most) in self._encoder.bounds.items()
            }
        )
        self._numbers = {name: number for number, name in enumerate(self.action_names)}
        self._resources = ExitStack()
        self._branches: Iterator[int] = count(2)
        self._world: World | None = None
        self._restored: Place | None = None
        self._steps = 0
        self._open: dict[str, Command] = {}

    @property
    def world(self) -> World:
        """Every cell, perceived or not."""
        if self._world is None:
            raise EverwhenError("Call reset() first.")
        return self._world

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """The game's seed is `seed`, or with none the next from the environment's generator."""
        if unknown := [name for name in options or () if name not in _OPTIONS]:
            raise EverwhenError(f"The options are {' and '.join(_OPTIONS)}, not {unknown[0]!r}.")
        if seed is not None:
            check_seed(seed := int(seed) if isinstance(seed, np.integer) else seed)
        super().reset(seed=seed)
        seed = int(self.np_random.integers(MAX_SEED)) if seed is None else seed
        wishes = Wishes(seed, **options or {})
        if self._save is None:
            self._world = wishes.world(self._pack.content)
        else:
            self._record_beginning(self._save, wishes)
        self._steps, self._restored = 0, None
        if self._actor is not None:
            for command in wait_for_part(self._pack.content, lambda: self.world, self._actor):
                self._run(command)
        return self._look()

    def _record_beginning(self, save: PathLike, wishes: Wishes) -> None:
        seed, commands = wishes.seed, wishes.commands()
        if commands:
            wishes.world(self._pack.content)  # A refusal must leave no branch behind.
        if self.game is None:
            self.game = self._resources.enter_context(Game.create(save, self._pack, seed))
            self._resources.enter_context(self.game.batch())
        else:
            self.game.plant(f"episode-{next(self._branches)}", self._pack, seed)
        for command in commands:
            self.game.execute(command)
        self._world = self.game.world

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that is masked out is a wait."""
        content, _ = self._pack.content, self.world
        command = self._open.get(self._name_of(action)) or self._open[WAIT]
        facts = [*self._run(command)]
        if ms := time_taken(self.world, self._actor, command, content.step_ms):
            facts += self._run(Advance(ms))
        self._steps += 1
        seen, info = self._look()
        return seen, self._reward(facts), self._is_over(), self._is_cut(), info

    def action_masks(self) -> Any:
        """1 for each action that would be accepted now."""
        mask, _ = np.zeros(len(self.action_names), np.int8), self.world
        mask[[self._numbers[name] for name in self._open]] = 1
        return mask

    def render(self) -> Any:
        """With `render_mode` "ansi", the cells in sight as text."""
        if self.render_mode is None:
            return None
        return "\n".join(observation(self._pack.content, self.world, self._actor)["map"])

    def clone(self) -> State:
        place = self._restored or (self.game.place() if self.game else None)
        return State(self.world, self._steps, place, self._origin)

    def restore(self, state: State) -> tuple[Observation, dict[str, Any]]:
        """Go back to a state of this environment. The next step starts a branch there."""
        lines = self.game.store.tree.lines if self.game else {}
        if not isinstance(state, State) or state.origin != self._origin:
            raise EverwhenError("That is no state from clone() with this pack and actor.")
        place = state.place
        if not (lines.get(place.line.id) is place.line if place else self._save is None):
            raise EverwhenError("That state is not of this environment.")
        self._world, self._steps, self._restored, _ = state
        return self._look()

    def close(self) -> None:
        self._resources.close()

    def _name_of(self, action: Any) -> str:
        last = len(self.action_names) - 1
        with suppress(TypeError):
            if 0 <= (number := index(action)) <= last:
                return self.action_names[number]
        raise EverwhenError(f"An action is from 0 to {last}, and whole: {action!r}.")

    def _run(self, command: Command) -> Sequence[Fact]:
        if self.game is None:
            self._world, _, facts, _ = reduce(self._pack.content, self.world, command)
            return facts
        if self._restored:
            self.game.resume(self._restored, f"restored-{next(self._branches)}")
            self._restored = None
        event = self.game.execute(command)
        self._world = self.game.world
        return event.facts

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        sight = perceive(self._pack.content, self.world, self._actor)
        self._open = open_actions(self._pack.content, self.world, self._actor, sight.foe)
        return self._encoder.encode(self.world, sight), {"action_mask": self.action_masks()}

    def _is_over(self) -> bool:
        """The player is dead or out of life, or has finished every task."""
        world, tasks = self.world, self._pack.content.tasks.values()
        if self._actor is not None:
            return False
        won = bool(tasks) and all(len(world[task_key(t.id)].done) == len(t.steps) for t in tasks)
        return bool(won or is_dead(world) or world[CLOCK].life_ran_out)

    def _is_cut(self) -> bool:
        return self._steps >= self._max_steps


gymnasium.register("Everwhen-v0", "everwhen.agent:Env")
