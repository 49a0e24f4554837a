"""A game in memory, played straight through the reducer."""

from domain.clock.cells import CLOCK, TIME
from domain.commands import Advance, Choose, Interact, Move
from domain.reduce import first_world, reduce
from domain.space.cells import PLAYER, actor_key
from domain.space.grid import actors_in
from domain.story.cells import DIALOGUE, task_key, var_key
from domain.story.dialogue import line, offered
from domain.things.cells import INVENTORY
from tests.support.packs import drawn_files, load_files

STEP_MS = 160
DIRECTIONS = {"L": (-1, 0), "R": (1, 0), "U": (0, -1), "D": (0, 1)}
LEFT, RIGHT, UP, DOWN = (Move(*direction) for direction in DIRECTIONS.values())


def play(*rooms, **keys):
    """Start a game in the pack that `drawn_files` makes of the arguments."""
    return Play(load_files(drawn_files(*rooms, **keys)), rooms)


class Play:
    def __init__(self, content, rooms=()):
        self.content = content
        self.world = first_world(content, seed=1)
        self.facts = []
        self._rooms = dict(zip(content.scenes, rooms, strict=False))

    def send(self, command):
        outcome = reduce(self.content, self.world, command)
        self.world = outcome.world
        self.facts += outcome.facts
        return outcome

    def do(self, *commands):
        """Send commands that must be accepted."""
        for command in commands:
            refusal = self.send(command).refusal
            assert refusal is None, f"{command} was refused: {refusal}"
        return self

    def refusal(self, command):
        """The code that a command is refused with, having changed no more than the facing."""
        before, outcome = self.player, self.send(command)
        assert outcome.refusal is not None, f"{command} was accepted"
        assert outcome.facts == ()
        assert set(outcome.changes) <= ({PLAYER} if isinstance(command, Move) else set())
        after = self.player
        assert (after.scene, after.tile, after.motion) == (before.scene, before.tile, before.motion)
        return outcome.refusal.code

    def walk(self, letters):
        """Take whole steps, such as "RRD"."""
        for letter in letters:
            self.do(Move(*DIRECTIONS[letter]))
            if self.player.motion:
                self.do(Advance(self.content.step_ms))
        return self

    def say(self, target, *choices):
        return self.do(Interact(target), *map(Choose, choices))

    def draw(self, scene_id=None):
        """A drawn room as it is now, with `*` on each tile that someone is stepping to."""
        scene = self.content.scenes[scene_id or self.player.scene]
        rows = [
            [mark if mark == "#" or mark.isupper() else "." for mark in row]
            for row in self._rooms[scene.id].split()
        ]
        for mark, actor in {"@": self.player, **actors_in(self.world, scene)}.items():
            if actor.scene == scene.id:
                rows[actor.tile[1]][actor.tile[0]] = mark
                if actor.motion:
                    rows[actor.motion.tile[1]][actor.motion.tile[0]] = "*"
        return " ".join(map("".join, rows))

    def actor(self, entity_id):
        return self.world[actor_key(entity_id)]

    def var(self, name):
        return self.world[var_key(name)].value

    def progress(self, task_id):
        return self.world[task_key(task_id)]

    def reported(self, event):
        """The time and fields of each such fact so far."""
        return [(fact.time_ms, dict(fact.fields)) for fact in self.facts if fact.event == event]

    @property
    def player(self):
        return self.world[PLAYER]

    @property
    def now(self):
        return self.world[TIME].ms

    @property
    def clock(self):
        """Story time and balance."""
        return self.world[CLOCK].story_time, self.world[CLOCK].balance

    @property
    def inventory(self):
        return dict(self.world[INVENTORY].items)

    @property
    def dialogue(self):
        return self.world[DIALOGUE]

    @property
    def line(self):
        return line(self.content, self.world)

    @property
    def offered(self):
        return [choice.id for choice in offered(self.content, self.world)]
