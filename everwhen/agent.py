"""A Gymnasium environment over any pack. It needs the extra `agent`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from content.sources import DEFAULT_PACK, read_pack
from domain.body.api import is_dead
from domain.clock.cells import CLOCK
from domain.commands import Advance, Command
from domain.errors import EverwhenError
from domain.reduce import first_world, reduce
from domain.story.cells import task_key
from domain.world import Fact, World
from everwhen.game import Game
from replay.agent.actions import WAIT, action_names, open_actions, time_taken
from replay.agent.casting import wait_for_part
from replay.agent.encoding import STATS, Encoder
from replay.agent.perception import perceive
from replay.timeline import PathLike, Place
from replay.tip import MAX_SEED

try:
    import gymnasium
except ImportError:
    raise ImportError("everwhen.agent needs Gymnasium: pip install 'everwhen[agent]'") from None

__all__ = ["STATS", "Env", "State", "progress"]

Observation = dict[str, Any]


def progress(facts: Sequence[Fact]) -> float:
    """The usual reward: 1 for each step of a task, and -1 for a death."""
    return float(sum((f.event == "step.completed") - (f.event == "player.died") for f in facts))


class State(NamedTuple):
    """From `Env.clone`. It shares the world with the environment, and nothing changes it."""

    world: World
    steps: int
    place: Place | None


class Env(gymnasium.Env[Observation, np.int64]):
    """Plays the player, or the townsperson `actor`.

    With `save`, a new file, each episode and each restored state is recorded there as a branch.
    """

    def __init__(
        self,
        pack: PathLike = DEFAULT_PACK,
        *,
        save: PathLike | None = None,
        actor: str | None = None,
        max_steps: int = 10_000,
        reward: Callable[[Sequence[Fact]], float] = progress,
    ) -> None:
        self._pack, self._save, self._actor = read_pack(pack), save, actor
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
        super().reset(seed=seed)
        seed = int(self.np_random.integers(MAX_SEED)) if seed is None else seed
        if self._save is None:
            self._world = first_world(self._pack.content, seed)
        elif self.game is None:
            self.game = self._resources.enter_context(Game.create(self._save, self._pack, seed))
            self._resources.enter_context(self.game.batch())
        else:
            self.game.plant(f"episode-{next(self._branches)}", self._pack, seed)
        self._world = self.game.world if self.game else self._world
        self._steps, self._restored = 0, None
        if self._actor is not None:
            for command in wait_for_part(self._pack.content, lambda: self.world, self._actor):
                self._run(command)
        return self._look()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that is masked out is a wait."""
        content, _ = self._pack.content, self.world
        if not 0 <= action < len(self.action_names):
            raise EverwhenError(f"An action is from 0 to {len(self.action_names) - 1}: {action}.")
        command = self._open.get(self.action_names[action]) or self._open[WAIT]
        facts = [*self._run(command)]
        if ms := time_taken(self.world, self._actor, command, content.step_ms):
            facts += self._run(Advance(ms))
        self._steps += 1
        observation, info = self._look()
        return observation, self._reward(facts), self._is_over(), self._is_cut(), info

    def action_masks(self) -> Any:
        """1 for each action that would be accepted now."""
        mask = np.zeros(len(self.action_names), np.int8)
        mask[[self._numbers[name] for name in self._open]] = 1
        return mask

    def clone(self) -> State:
        place = self._restored or (self.game.place() if self.game else None)
        return State(self.world, self._steps, place)

    def restore(self, state: State) -> tuple[Observation, dict[str, Any]]:
        """Go back to a state of this environment. The next step starts a branch there."""
        lines = self.game.store.tree.lines if self.game else {}
        place = state.place
        if not (lines.get(place.line.id) is place.line if place else self._save is None):
            raise EverwhenError("That state is not of this environment.")
        self._world, self._steps, self._restored = state
        return self._look()

    def close(self) -> None:
        self._resources.close()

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
