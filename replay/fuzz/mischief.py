"""The fuzzer's player: a bot that follows the quest, and is forever being interrupted."""

from collections.abc import Callable, Container
from random import Random

from attrs import evolve

from domain import commands as do
from domain.clock.cells import CLOCK
from domain.commands import MAX_ADVANCE_MS, Command
from domain.content import Content
from domain.legal import legal_commands
from domain.shapes import DAY_SECONDS, MAX_INT, WEEK_SECONDS
from domain.space.cells import actor_key
from domain.space.definitions import SIDES
from domain.story.cells import DIALOGUE
from domain.story.dialogue import offered
from domain.world import World
from replay.bot import Bot, Plan
from replay.bot.ways import places_beside
from replay.fuzz.coverage import Part

_MOST_CHOICES = 6


class Mischief:
    """`look` gives the world as it is now, and `reached` grows as the game goes on."""

    def __init__(
        self, content: Content, look: Callable[[], World], random: Random, reached: Container[Part]
    ) -> None:
        self._content, self._look, self._random, self._reached = content, look, random, reached
        self._talkers = [id_ for id_ in content.interactions if not content.entities[id_].portal]
        self._choices = [c.id for talk in content.interactions.values() for c in talk.choices]

    def commands(self, events: int, console: bool) -> Plan:
        """Endless. For the first third of `events`, no great stretch of life is thrown away."""
        random = self._random
        bot = Bot(lambda: (self._content, self._look()), random.getrandbits(64))
        unruliness = random.choice((0.02, 0.05, 0.15))
        for count, command in enumerate(self._sliced(bot.commands())):
            yield command
            if count == events // 2 and self._content.clock.on_life_out and random.random() < 0.5:
                yield do.Advance(MAX_ADVANCE_MS)  # What follows the end of life is content too.
            if random.random() < unruliness:
                for _ in range(random.randint(1, 3)):
                    yield self.any_command(console, reckless=count * 3 > events)
            elif console and random.random() < 0.03:
                yield from self._drop_in()

    def _sliced(self, commands: Plan) -> Plan:
        for command in commands:
            if isinstance(command, do.Advance) and command.ms > 1 and self._random.random() < 0.1:
                cut = self._random.randrange(1, command.ms)
                yield from (do.Advance(cut), do.Advance(command.ms - cut))
            else:
                yield command

    def any_command(self, console: bool, reckless: bool) -> Command:
        """Well formed, and as likely as not to be refused."""
        random, world = self._random, self._look()
        roll = random.random()
        if roll < 0.3 and (legal := self._legal_commands(world)):
            command = random.choice([c for c in legal if reckless or type(c) is not do.WaitUntil])
        elif roll < 0.45 and console:
            command = self._console_command()
        else:
            command = self._player_command(world, reckless)
        if random.random() < 0.1:
            return evolve(command, request_id=f"request-{random.getrandbits(48)}")
        return command

    def _legal_commands(self, world: World) -> list[Command]:
        try:
            return legal_commands(self._content, world)
        except Exception:  # A rule that raises is reported when a command really meets it.
            return []

    def _amount(self, most: int) -> int:
        """Each order of magnitude is as likely as the next, and the bound is reached."""
        return min(
            1 + self._random.getrandbits(self._random.randint(1, most.bit_length() + 1)), most
        )

    def _player_command(self, world: World, reckless: bool) -> Command:
        random, pick = self._random, self._random.choice
        sprint, wait = pick((None, False, True)), self._amount(2 * WEEK_SECONDS if reckless else 60)
        revision = pick((None, world[DIALOGUE].revision, self._amount(MAX_INT)))
        choices = [choice.id for choice in offered(self._content, world)] * 8 or self._choices
        commands: tuple[Command, ...] = (
            do.Advance(self._amount(MAX_ADVANCE_MS if reckless else 2000)),
            do.Advance(self._amount(2 * self._content.step_ms)),
            do.Move(*pick(SIDES), sprint),
            do.Steer(*pick((*SIDES, (0, 0))), sprint),
            do.Cancel(),
            do.Interact(pick((*self._content.entities, "nobody"))),
            do.Choose(pick((*choices, "nothing")), revision, pick((None, random.randint(1, 24)))),
            do.CloseDialogue(),
            do.WaitUntil(max(world[CLOCK].story_time + wait - 2, 0)),
            do.SetClockSpeed(self._amount(3600)),
        )
        return pick(commands)

    def _console_command(self) -> Command:
        random = self._random
        scene = random.choice(list(self._content.scenes.values()))
        x, y = random.randint(-1, scene.map.width), random.randint(-1, scene.map.height)
        commands: tuple[Command, ...] = (
            do.Teleport(scene.id, x, y),
            do.Teleport(random.choice((scene.id, "nowhere")), x, y),
            do.AdvanceStoryTime(self._amount(DAY_SECONDS)),
            do.NextScene(),
        )
        return random.choice(commands)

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
