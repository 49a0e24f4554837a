"""What a bot sees, remembers and can afford."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from random import Random
from typing import TypeVar

from domain.clock.cells import CLOCK, TIME
from domain.commands import Advance, Command
from domain.content import Content
from domain.space.cells import PLAYER, Actor
from domain.space.definitions import Scene
from domain.story.cells import DIALOGUE
from domain.story.conditions import holds
from domain.story.definitions import Condition, HasLife
from domain.world import World

Plan = Iterator[Command]
"""Every plan is finite, and gives up when the world is not as it expected."""

_Option = TypeVar("_Option", bound=Hashable)
_GLANCE_MS = 1000
_MOST_GLANCES = 12


class Mind:
    def __init__(self, look: Callable[[], tuple[Content, World]], seed: int | str) -> None:
        self._look = look
        self._tried: Counter[Hashable] = Counter()
        self.random = Random(seed)
        self.in_earnest = False
        """For a quest, it waits for hours and spends nearly all that it has."""
        self.lacks: Condition | None = None
        """What the last plan gave up for want of."""

    @property
    def content(self) -> Content:
        return self._look()[0]

    @property
    def world(self) -> World:
        return self._look()[1]

    @property
    def player(self) -> Actor:
        player: Actor = self.world[PLAYER]
        return player

    @property
    def scene(self) -> Scene:
        return self.content.scenes[self.player.scene]

    @property
    def now(self) -> int:
        ms: int = self.world[TIME].ms
        return ms

    @property
    def speaker(self) -> str | None:
        entity: str | None = self.world[DIALOGUE].entity
        return entity

    @property
    def is_mortal(self) -> bool:
        return bool(self.content.clock.on_life_out) and not self.world[CLOCK].life_ran_out

    def has(self, condition: Condition | None) -> bool:
        """Whether it holds. If not, it is what the bot lacks."""
        met = holds(self.content, self.world, condition)
        if not met:
            self.lacks = condition
        return met

    def can_afford(self, seconds: int) -> bool:
        if not seconds:
            return True
        if not self.in_earnest:
            return bool(self.world[CLOCK].balance > 4 * seconds)
        reserve = self.content.clock.initial_balance_seconds // 20 if self.is_mortal else 0
        return self.has(HasLife(life_at_least=seconds + reserve))

    def least_tried(self, purpose: str, options: Sequence[_Option]) -> _Option:
        tried = self._tried
        fewest = min(tried[purpose, option] for option in options)
        option = self.random.choice([o for o in options if tried[purpose, o] == fewest])
        tried[purpose, option] += 1
        return option

    def pause(self, shortest: int, longest: int) -> Command:
        return Advance(self.random.randrange(shortest, longest, 50))

    def linger(self, until_ms: int) -> Plan:
        stride = max(_GLANCE_MS, (until_ms - self.now) // _MOST_GLANCES)
        while (left := until_ms - self.now) > 0:
            yield Advance(min(left, stride))
            if until_ms - self.now >= left:  # The game was put back to an earlier moment.
                return
