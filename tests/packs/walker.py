"""Plays walkthrough.txt on a save, with the bot's legs and sword arm and no console.

It learns each puzzle's answer only from the words on screen, on the branch that it then abandons.
"""

import re
from pathlib import Path

from domain import commands as do
from domain.body.api import health, is_dead
from domain.clock.cells import TIME
from domain.combat import commands as fight
from domain.combat.cells import monster_kind
from domain.combat.roster import monsters_near
from domain.combat.skills import skills_of
from domain.land.cells import LABOUR
from domain.land.commands import Build, Craft, Touch, Work
from domain.land.entrances import planted
from domain.reduce import accepts
from domain.space.grid import distance
from domain.story.cells import CUTSCENE
from domain.story.conditions import current_step, holds
from domain.story.definitions import TaskDone
from domain.story.dialogue import line, offered
from domain.things.holdings import count_of
from render.town.cinema import cinema
from replay.bot import fighting, moving, roaming, things
from replay.bot.deeds import work_at
from replay.bot.mind import Mind
from replay.bot.needs import meet

SCRIPT = Path(__file__).with_name("walkthrough.txt")
MOST_DEATHS = 12
REMEDIES = "physic", "bandage", "tisane"


class Died(Exception):
    pass


def paragraphs():
    for paragraph in SCRIPT.read_text().split("\n\n"):
        yield [row.split() for row in paragraph.splitlines() if not row.startswith("#")]


class Walker:
    def __init__(self, game):
        self.game, self.content = game, game.at().content
        self.deaths, self.marks, self.memory, self.endings = 0, {}, [], {}
        self.me = Mind(lambda: (self.content, game.world), 0)
        self.me.in_earnest = True

    def play(self):
        self.watch()
        for paragraph in paragraphs():
            self.mark("paragraph")
            while not self.survives(paragraph):
                self.deaths += 1
                assert self.deaths <= MOST_DEATHS, f"it keeps dying in {paragraph}"
                self.rewind("paragraph")

    def survives(self, paragraph):
        try:
            for verb, *arguments in paragraph:
                getattr(self, verb)(*arguments)
        except Died:
            return False
        return True

    # Ways of acting

    def do(self, *commands):
        for command in commands:
            event = self.game.execute(command)
            assert event.ok, f"{command} was refused: {event.error}"
            self.mind_life()

    def mind_life(self):
        if is_dead(self.me.world):
            raise Died

    def follow(self, plan, *, wary=True):
        """Says whether a fight broke in."""
        for command in plan:
            self.game.execute(command)
            self.mind_life()
            if wary and isinstance(command, do.Advance) and fighting.is_beset(self.me):
                self.battle()
                return True
        return False

    def insist(self, plan, is_done, *, wary=True):
        for _ in range(30):
            if is_done():
                return
            if not self.follow(plan(), wary=wary) and not is_done():
                self.do(do.Advance(400))
        raise AssertionError(f"stuck at {self.me.player}")

    def watch(self):
        """Any cutscene, to its end."""
        while playing := self.me.world.get(CUTSCENE):
            self.do(do.Advance(playing.start + self.content.cutscenes[playing.id].ms - self.me.now))

    def battle(self, quarry=""):
        for command in fighting.do_battle(self.me, quarry):
            self.follow([command], wary=False)
            if CUTSCENE in self.me.world:
                return self.watch()
            now, most = health(self.content, self.me.world)
            if now < most * 0.6 and isinstance(command, do.Advance):
                self.use_any(*REMEDIES)

    def use_any(self, *items):
        for item in items:
            for at, slot, id_ in things.carried(self.me):
                use = do.Use(at, slot)
                if id_.partition("{")[0] == item and accepts(self.content, self.me.world, use):
                    return self.do(use)

    def reach(self, tile, within, *, wary=True):
        def plan():
            if roaming.is_out(self.me) or not self.me.scene.map.holds(tile):
                return roaming.cross(self.me, tile, within)
            return moving.walk(self.me, [tile])

        self.hang_up()
        self.insist(plan, lambda: distance(self.me.player.tile, tile) <= within, wary=wary)
        self.follow(roaming.stop(self.me), wary=False)

    def at_hand(self, tile, command):
        def is_ready():
            return accepts(self.content, self.me.world, command)

        self.reach(tile, 2)
        self.insist(lambda: roaming.cross(self.me, tile, 2), is_ready)
        self.do(command)

    def hang_up(self):
        if self.me.speaker:
            self.do(do.CloseDialogue())

    def address(self, entity_id):
        if self.me.speaker != entity_id:
            self.hang_up()
            self.insist(
                lambda: moving.address(self.me, entity_id), lambda: self.me.speaker == entity_id
            )

    def standing(self, thing_id):
        ground = roaming.ground(self.me)
        found = planted(self.content, lambda thing: thing.id == thing_id)
        return next(tile for _, tile in found if ground.thing(tile))

    # The script's verbs

    def say(self, entity_id, *choices):
        self.address(entity_id)
        self.do(*map(do.Choose, choices))
        self.watch()

    def say_if_offered(self, entity_id, choice):
        self.address(entity_id)
        if choice in [one.id for one in offered(self.content, self.me.world)]:
            self.say(entity_id, choice)

    def quest(self, task_id):
        """As the bot would."""
        task = self.content.tasks[task_id]

        def errand():
            self.hang_up()
            lacks, self.me.lacks = self.me.lacks, None
            step = current_step(self.me.world, task)
            return meet(self.me, lacks) if lacks else work_at(self.me, step, ())

        self.insist(errand, lambda: current_step(self.me.world, task) is None)

    def mark(self, name):
        self.marks[name] = self.game.seq

    def rewind(self, name):
        self.game.branch(at=self.marks[name])

    def memorise(self):
        self.memory = re.findall(r"\d", line(self.content, self.me.world))

    def drink_and_die(self):
        self.address("registry.cup")
        self.do(do.Choose("drink"))
        self.memory = []
        while not is_dead(self.me.world):
            captions = cinema(self.content, self.me.world).captions
            self.memory = re.findall(r"\d", "".join(x.text for x, _ in captions)) or self.memory
            self.game.execute(do.Advance(1000))

    def recite(self, topic):
        self.do(*(do.Choose(f"{topic}_{n}_{digit}") for n, digit in enumerate(self.memory, 1)))

    def cast(self, skill):
        self.hang_up()
        slot = skills_of(self.content, self.me.world).slots.index(skill) + 1
        self.do(fight.UseSkill(slot), do.Advance(1500))

    def buy(self, keeper, item, quantity):
        self.address(keeper)
        if stock := min(int(quantity), things.in_stock(self.me, keeper, item)):
            self.follow([do.Buy(keeper, item, stock)])

    def wear_any(self, *items):
        self.hang_up()
        self.use_any(*items)

    def go_to(self, scene_id):
        self.hang_up()
        self.insist(lambda: moving.go_to(self.me, scene_id), lambda: self.me.scene.id == scene_id)

    def road(self, *points, wary=True):
        for point in points:
            self.reach(tuple(map(int, point.split(","))), 2, wary=wary)

    def hurry(self, *points):
        self.road(*points, wary=False)

    def touch(self, thing_id):
        tile = self.standing(thing_id)
        self.at_hand(tile, Touch(*tile))
        self.watch()

    def gather(self, thing_id, count):
        for _ in range(int(count)):
            tile = self.standing(thing_id)
            while roaming.ground(self.me).plot(tile).stack == (thing_id,):
                self.at_hand(tile, Work(*tile))
                while blow := self.me.world.get(LABOUR):
                    self.do(do.Advance(blow.end - self.me.now))

    def craft(self, recipe):
        if recipe == "tisane":
            self.reach(self.fire, 2)
        self.follow(things.make_room(self.me, recipe), wary=False)
        self.insist(lambda: (), lambda: accepts(self.content, self.me.world, Craft(recipe)))
        self.do(Craft(recipe))
        assert count_of(self.me.world, recipe)
        self.watch()

    def build(self, block):
        builds = (Build(block=block, x=x, y=y) for x, y in roaming.cells_around(self.me, 2))
        command = next(x for x in builds if accepts(self.content, self.me.world, x))
        self.fire = command.x, command.y
        self.do(command)

    def fight(self, kind):
        """Until none of that kind is left near."""
        for _ in range(20):
            ids = [id_ for id_ in monsters_near(self.me.world) if monster_kind(id_) == kind]
            tiles = {id_: self.me.world[f"actor/{id_}"].tile for id_ in ids}
            near = [id_ for id_ in ids if distance(tiles[id_], self.me.player.tile) < 32]
            if not near:
                return self.watch()
            self.follow(roaming.cross(self.me, tiles[near[0]], 8))
            self.battle(near[0])
        raise AssertionError(f"the fight with {kind} does not end")

    def expect_done(self, task_id):
        assert holds(self.content, self.me.world, TaskDone(finished=task_id)), task_id

    def ending(self, name):
        self.game.rename_branch(self.game.current_branch, name)
        self.endings[name] = self.me.world[TIME].ms
