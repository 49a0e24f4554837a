"""The fuzzer's player: a bot that follows the quest, and is forever being interrupted."""

from collections.abc import Callable, Container
from copy import copy
from random import Random

from attrs import evolve

from domain import commands as do
from domain.commands import Command
from domain.content import Content
from domain.legal import legal_commands
from domain.space.cells import actor_key
from domain.story.cells import DIALOGUE
from domain.story.dialogue import offered
from domain.world import World
from replay.bot import Bot, Plan
from replay.bot.ways import places_beside
from replay.fuzz.coverage import Part
from replay.fuzz.dice import Dice
from replay.fuzz.horizon import longest_advance

_MOST_CHOICES = 6
_WASTEFUL = (do.WaitUntil, do.Use)


class Mischief:
    """`look` gives the world as it is now, and `reached` grows as the game goes on.

    `gone` gives the share of the run that is over. For the first third, nothing much is thrown
    away. Cheats are kept for the last quarter.
    """

    def __init__(
        self,
        content: Content,
        look: Callable[[], World],
        gone: Callable[[], float],
        random: Random,
        reached: Container[Part],
        console: bool,
    ) -> None:
        self._content, self._look, self._gone = content, look, gone
        self._random, self._reached, self._console = random, reached, console
        self._talkers = [id_ for id_ in content.interactions if not content.entities[id_].portal]

    def commands(self) -> Plan:
        """Endless."""
        random, content = self._random, self._content
        bot = Bot(lambda: (content, self._look()), random.getrandbits(64))
        unruliness = random.choice((0.02, 0.05, 0.15))
        # What follows the end of life is content too.
        doomed = bool(content.clock.on_life_out) and (self._console or random.random() < 0.3)
        for command in self._sliced(bot.commands()):
            yield command
            if doomed and self._gone() > 0.5:
                doomed = False
                yield do.SetLife(0) if self._console else do.Advance(longest_advance(content))
            if random.random() < (2 * unruliness if self._look()[DIALOGUE].entity else unruliness):
                for _ in range(random.randint(1, 3)):
                    yield self.any_command(reckless=self._gone() > 1 / 3)
            elif self._console and random.random() < 0.03:
                yield from self._drop_in()

    def _sliced(self, commands: Plan) -> Plan:
        for command in commands:
            if isinstance(command, do.Advance) and command.ms > 1 and self._random.random() < 0.1:
                cut = self._random.randrange(1, command.ms)
                yield from (do.Advance(cut), do.Advance(command.ms - cut))
            else:
                yield command

    def any_command(self, reckless: bool) -> Command:
        """Well formed, and as likely as not to be refused."""
        random, world = self._random, self._look()
        roll, dice = random.random(), Dice(self._content, world, random, reckless)
        if roll < 0.3 and (legal := self._legal_commands(world)):
            command = random.choice([c for c in legal if reckless or type(c) not in _WASTEFUL])
        elif roll < 0.45 and self._console:
            command = dice.console_command()
        elif roll < 0.65 and self._console and self._gone() > 0.75:
            command = dice.cheat()
        else:
            command = dice.player_command()
        if random.random() < 0.1:
            return evolve(command, request_id=f"request-{random.getrandbits(48)}")
        return command

    def _legal_commands(self, world: World) -> list[Command]:
        try:
            # They are tried on a copy, so that a rule that tampers with a cell does no harm yet.
            return legal_commands(self._content, World({k: copy(v) for k, v in world.items()}))
        except Exception:  # A rule that raises is reported when a command really meets it.
            return []

    def _is_new(self, entity_id: str, choice_id: str) -> bool:
        return Part("choices", f"{entity_id}/{choice_id}") not in self._reached

    def _has_news(self, entity_id: str) -> bool:
        choices = self._content.interactions[entity_id].choices
        unmet = Part("entities", entity_id) not in self._reached
        return unmet or any(self._is_new(entity_id, choice.id) for choice in choices)

    def _drop_in(self) -> Plan:
        """Teleport to someone who has something new to offer, and take it."""
        content, world = self._content, self._look()
        promising = {
            id_: places
            for id_ in self._talkers
            if self._has_news(id_) and (places := places_beside(content, world, id_))
        }
        if not promising:
            return
        target = self._random.choice(list(promising))
        yield do.Teleport(world[actor_key(target)].scene, *self._random.choice(promising[target]))
        yield do.Interact(target)
        for _ in range(_MOST_CHOICES):
            choices = offered(content, self._look())
            new = [c for c in choices if self._is_new(target, c.id)]
            if not (new := new or [c for c in choices if c.opens]):
                break
            choice = self._random.choice(new)
            yield do.Choose(choice.id, hours=1 if choice.needs_hours else None)
        yield do.CloseDialogue()
