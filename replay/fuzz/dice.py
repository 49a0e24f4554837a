"""Well-formed commands of every type, that name the pack's own things and may well be refused."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeVar, get_args

from domain import commands as do
from domain.body.commands import Infect, Injure, Rest, Revive
from domain.body.language import PARTS
from domain.climate.commands import SetSeason
from domain.climate.definitions import SEASONS
from domain.clock.cells import CLOCK, WeatherKind
from domain.combat import commands as fight
from domain.combat.language import SKILL_SLOTS
from domain.commands import Command
from domain.content import Content
from domain.land.commands import Build, Craft, SetTemplate, Touch, Work
from domain.legal import within_reach
from domain.missiles.commands import Cast
from domain.missiles.definitions import MAX_LEVEL
from domain.people.cells import part_key
from domain.people.commands import LeavePart, Say, Step, TakePart
from domain.shapes import DAY_SECONDS, MAX_INT
from domain.space.cells import PLAYER
from domain.space.definitions import SIDES
from domain.story.cells import DIALOGUE
from domain.story.dialogue import offered
from domain.things.cells import BAG, HOTBAR, WORN, chest_key
from domain.things.slots import stacks_in
from domain.world import World
from replay.fuzz.horizon import longest_advance, longest_tick, longest_wait

CHEATS = (do.Give, do.SetVariable, do.PlayCutscene)
"""The console commands that bring about what no play could."""

_Value = TypeVar("_Value")


class Dice:
    """Unless `reckless`, its commands throw away no great stretch of life, and no item."""

    def __init__(self, content: Content, world: World, random: Random, reckless: bool) -> None:
        self._content, self._world, self._random, self._reckless = content, world, random, reckless
        self._speaker: str | None = world[DIALOGUE].entity

    def player_command(self) -> Command:
        content, pick = self._content, self._random.choice
        makers: list[Callable[[], Command]] = [
            lambda: do.Advance(self._amount(longest_advance(content) if self._reckless else 2000)),
            lambda: do.Advance(self._amount(2 * content.step_ms)),
            lambda: do.Move(*pick(SIDES), pick((None, False, True))),
            lambda: do.Steer(*pick((*SIDES, (0, 0))), pick((None, False, True))),
            lambda: do.Interact(self._name(within_reach(content, self._world), content.entities)),
            self._choose,
            self._wait,
            lambda: do.SetClockSpeed(self._amount(longest_tick(content))),
            lambda: pick((do.Cancel(), do.CloseDialogue())),
            lambda: pick((do.Stand(), do.Skip(), do.PickUp())),
            self._trade,
            self._handle,
            lambda: do.Clean(self._name(content.waiter_of, content.entities)),
            self._practise,
            lambda: Rest(self._maybe(self._amount(24)) if self._reckless else None),
            lambda: pick((do.Walk(self._random.randrange(360), pick((None, True))), do.Walk())),
            do.Jump,
            self._on_the_land,
            *[self._fight] * (3 if content.combat else 1),
            self._play_a_part,
            lambda: do.Strike(pick(get_args(do.Direction))),
        ]
        return pick(makers)()

    def console_command(self) -> Command:
        """Any but the cheats."""
        random, land = self._random, self._content.land
        makers: list[Callable[[], Command]] = [
            self._teleport,
            self._teleport,
            lambda: do.AdvanceStoryTime(self._amount(DAY_SECONDS)),
            do.NextScene,
            lambda: SetTemplate(self._name(t.id for t in (land.templates if land else ()))),
            lambda: do.SetTime(f"{random.randrange(24)}:{random.randrange(60):02}"),
            lambda: do.SetWeather(random.choice(get_args(WeatherKind))),
            lambda: SetSeason(random.choice(SEASONS)),
            self._ail,
            self._summon,
            lambda: Cast(self._name(self._content.spellbook.spells), random.randint(1, MAX_LEVEL)),
        ]
        if self._reckless:
            makers.append(lambda: do.SetLife(self._signed(MAX_INT)))
        return random.choice(makers)()

    def cheat(self) -> Command:
        content, pick = self._content, self._random.choice
        makers: list[Callable[[], Command]] = [
            lambda: do.Give(self._name(content.items), self._signed(9999)),
            lambda: do.SetVariable(
                self._name(content.vars), pick((True, False, self._signed(MAX_INT)))
            ),
            lambda: do.PlayCutscene(self._name(content.cutscenes)),
        ]
        return pick(makers)()

    def _amount(self, most: int) -> int:
        """Each order of magnitude is as likely as the next, and the bound is reached."""
        bits = self._random.randint(1, most.bit_length() + 1)
        return min(1 + self._random.getrandbits(bits), most)

    def _signed(self, most: int) -> int:
        return self._amount(most) * self._random.choice((1, 1, 1, 0, -1))

    def _maybe(self, value: _Value) -> _Value | None:
        return self._random.choice((None, value))

    def _name(self, likely: Iterable[str | None], possible: Iterable[str] = ()) -> str:
        names = [name for name in likely if name]
        if not names or self._random.randrange(5) == 4:
            names = [*possible, "nothing"]
        return self._random.choice(names)

    def _revision(self) -> int | None:
        current: int = self._world[DIALOGUE].revision
        return self._random.choice((None, current, current, self._amount(MAX_INT)))

    def _choose(self) -> Command:
        on_offer = (choice.id for choice in offered(self._content, self._world))
        others = (c.id for talk in self._content.interactions.values() for c in talk.choices)
        hours = self._maybe(self._random.randint(1, 24))
        return do.Choose(self._name(on_offer, others), self._revision(), hours)

    def _wait(self) -> Command:
        seconds = self._amount(longest_wait(self._content, self._world) if self._reckless else 60)
        return do.WaitUntil(max(self._world[CLOCK].story_time + seconds - 2, 0))

    def _trade(self) -> Command:
        owner = self._name([self._speaker], self._content.shops)
        shop = self._content.shops.get(owner)
        item = self._name(
            [offer.item for offer in shop.offers] if shop else (), self._content.items
        )
        trade = do.Buy if self._random.randrange(2) else do.Sell
        return trade(owner, item, self._amount(99 if self._reckless else 1), self._revision())

    def _handle(self) -> Command:
        random = self._random
        keys: dict[do.Container, str] = {"bag": BAG, "hotbar": HOTBAR, "worn": WORN}
        keys["chest"] = chest_key(self._speaker or "")
        stacks = [
            (name, slot) for name, key in keys.items() for slot in stacks_in(self._world, key)
        ]
        source, slot = random.choice([*stacks, (random.choice(list(keys)), self._amount(999))])
        quantity, roll = self._maybe(self._amount(random.choice((5, 999)))), random.randrange(4)
        if roll == 2:
            return do.Drop(source, slot, quantity)
        if roll == 3 and self._reckless:
            return do.Use(source, slot)
        to_slot = self._maybe(self._amount(64) - 1)
        return do.MoveItem(source, slot, random.choice(list(keys)), to_slot, quantity)

    def _practise(self) -> Command:
        teacher = self._name([self._speaker], self._content.teachings)
        course = self._content.teachings.get(teacher)
        return do.Practise(
            teacher, self._name([one.id for one in course.lessons] if course else ())
        )

    def _play_a_part(self) -> Command:
        """Unless reckless, it takes nobody away whom a quest may need."""
        movers = [id_ for id_, entity in self._content.entities.items() if entity.movable]
        actor = self._name([id_ for id_ in movers if part_key(id_) in self._world] or movers)
        step = Step(actor, *self._random.choice(SIDES))
        commands: list[Command] = [step, step, Say(actor, "Hello."), LeavePart(actor)]
        return self._random.choice([*commands, TakePart(actor)] if self._reckless else commands)

    def _on_the_land(self) -> Command:
        land, random = self._content.land, self._random
        x, y = (along + random.randint(-2, 3) for along in self._world[PLAYER].tile)
        blocks = (thing.id for thing in (land.things if land else ()) if thing.block)
        recipes = (recipe.id for recipe in (land.recipes if land else ()))
        crafting = Craft(self._name(recipes), self._amount(3))
        return random.choice((Work(x, y), Touch(x, y), Build(self._name(blocks), x, y), crafting))

    def _fight(self) -> Command:
        random, combat = self._random, self._content.combat
        heading, slot = self._maybe(random.randrange(360)), random.randint(1, SKILL_SLOTS)
        plain = (fight.Attack, fight.Attack, fight.Charge, fight.Release, fight.Dodge)
        return random.choice(
            (
                *(command(heading) for command in plain),
                fight.Guard(random.random() < 0.5, heading),
                fight.UseSkill(slot, heading, self._maybe(self._amount(3000))),
                fight.AssignSkill(slot, self._maybe(self._name(combat.actions if combat else ()))),
            )
        )

    def _summon(self) -> Command:
        combat = self._content.combat
        if self._random.randrange(3) == 0:
            return fight.Learn(self._name(combat.actions if combat else ()), self._amount(99))
        monster = self._name(combat.monsters if combat else ())
        return fight.Spawn(monster, self._amount(4), self._maybe("elite"))

    def _ail(self) -> Command:
        rules, part = self._content.survival, self._maybe(self._random.choice(PARTS))
        injure = Injure(self._amount(1000 if self._reckless else 10), part)
        infect = Infect(self._name(rules.ailments if rules else ()), part)
        return self._random.choice((injure, infect, Revive()))

    def _teleport(self) -> Command:
        random = self._random
        scene = random.choice(list(self._content.scenes.values()))
        beyond = 40 if scene.land else 0
        sides = scene.map.width, scene.map.height
        x, y = (random.randint(-1 - beyond, side + beyond) for side in sides)
        return do.Teleport(self._name([scene.id]), x, y)
