"""The default game, played on foot through the reducer."""

from random import Random

import pytest

from content.sources import read_pack
from domain.clock.cells import CLOCK
from domain.commands import Advance, Choose, CloseDialogue, Interact, Move
from domain.legal import legal_commands
from domain.reduce import first_world, reduce
from domain.space.cells import PLAYER, actor_key
from domain.space.grid import actors_in, reach_tiles
from domain.space.paths import find_path, portal_towards
from domain.story.cells import DIALOGUE
from domain.story.conditions import current_step
from domain.things.cells import INVENTORY

CONTENT = read_pack().content
QUEST = CONTENT.tasks["stopped-clock"]
HOUR = 3600


class Player:
    def __init__(self):
        self.world = first_world(CONTENT, 1)

    @property
    def life(self):
        return self.world[CLOCK].balance

    def do(self, command):
        outcome = reduce(CONTENT, self.world, command)
        assert outcome.refusal is None, (command, outcome.refusal)
        self.world = outcome.world

    def walk_to(self, entity_id):
        """Returns False if a locked door is in the way."""
        self.do(CloseDialogue())
        self.do(Advance(2000))
        for _ in range(300):
            me, goal = self.world[PLAYER], self.world[actor_key(entity_id)].scene
            scene = CONTENT.scenes[me.scene]
            door = portal_towards(CONTENT, me.scene, goal)
            goals = door.tiles if door else reach_tiles(CONTENT, self.world, entity_id)
            avoid = {actor.tile for actor in actors_in(self.world, scene).values()}
            avoid |= {tile for tile in scene.portal_at if not door or tile not in goals}
            path = find_path(scene.map, me.tile, goals, avoid)
            assert path is not None, f"{entity_id} cannot be reached"
            if not path:
                return True
            step = Move(path[0][0] - me.tile[0], path[0][1] - me.tile[1])
            if reduce(CONTENT, self.world, step).refusal:
                return False
            self.do(step)
            self.do(Advance(CONTENT.step_ms))
        raise AssertionError(f"the walk to {entity_id} does not end")

    def say(self, entity_id, choice_id):
        assert self.walk_to(entity_id)
        self.do(Interact(entity_id))
        self.do(Choose(choice_id))

    def follow(self, task, until=None):
        for _ in task.steps:
            step = current_step(self.world, task)
            if step and step.id != until:
                self.say(step.condition.where["entityId"], step.condition.where["choiceId"])
        step = current_step(self.world, task)
        assert (step and step.id) == until


def test_the_quest_can_be_played_to_its_end():
    player = Player()
    assert not player.walk_to("tower.hour")

    player.follow(QUEST)

    assert player.life > 48 * HOUR
    assert player.world[INVENTORY] == first_world(CONTENT, 1)[INVENTORY]
    assert player.world[actor_key("bram")].scene == "tower"


def test_what_is_learned_on_an_abandoned_branch_saves_life():
    player = Player()
    player.follow(QUEST, until="cups")
    before = player.world
    player.say("tithe", "buy_answer")
    player.say("tithe", "lift_horn")
    without_rewinding = player.life

    player.world = before
    player.say("tithe", "lift_horn")

    assert player.life - without_rewinding >= 3 * HOUR


def test_running_out_of_life_starts_a_task_that_restores_some():
    player, debt = Player(), CONTENT.tasks["overdrawn"]
    player.do(Advance(3_600_000))
    assert current_step(player.world, debt)

    player.follow(debt)

    assert player.life > 0


def test_a_kindness_to_pip_is_repaid():
    player = Player()
    before = player.life
    player.say("pip", "give_minutes")
    player.follow(CONTENT.tasks["five-minutes"])
    assert player.life > before


@pytest.mark.parametrize("seed", range(12))
def test_no_order_of_choices_makes_a_task_unfinishable(seed):
    player, rng = Player(), Random(seed)
    player.follow(QUEST, until=QUEST.steps[seed % len(QUEST.steps)].id)
    talkers = [entity.id for entity in CONTENT.entities.values() if not entity.portal]
    for _ in range(25):
        entity_id = rng.choice(talkers)
        if player.world[actor_key(entity_id)].scene and player.walk_to(entity_id):
            player.do(Interact(entity_id))
            while player.world[DIALOGUE].entity:
                legal = legal_commands(CONTENT, player.world)
                player.do(rng.choice([one for one in legal if isinstance(one, Choose)]))

    for task in CONTENT.tasks.values():
        player.follow(task)
