"""A bot that plays: it follows the quest, explores, chats, rests, and blunders now and then."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from random import Random

from domain import commands as do
from domain.clock.cells import CLOCK, TIME
from domain.commands import Command
from domain.content import Content
from domain.shapes import HOUR_SECONDS, Tile
from domain.space.cells import OFF_STAGE, PLAYER, STEERING, Actor, actor_key
from domain.space.definitions import SIDES, Entity, Scene
from domain.space.grid import DIRECTION_NAMES, actors_in, facing_towards, in_reach, reach_tiles
from domain.space.paths import find_path, portal_towards
from domain.story.cells import DIALOGUE, task_key
from domain.story.conditions import current_step, holds
from domain.story.definitions import Choice, PayTime, Step, Task
from domain.story.dialogue import offered
from domain.world import World

Plan = Iterator[Command]

_MOST_CHOICES = 8
_PATIENCE = 3
"""How many other things the bot does after getting nowhere with the quest."""
_SIDE_NAMED = {DIRECTION_NAMES[facing_towards((0, 0), side)]: side for side in SIDES}


def places_beside(content: Content, world: World, entity_id: str) -> list[Tile]:
    """The floor, portals aside, from which an entity can be addressed now."""
    tiles = reach_tiles(content, world, entity_id)
    scene = content.scenes.get(world[actor_key(entity_id)].scene) if tiles else None
    return [t for t in tiles if scene and scene.map.is_floor(t) and t not in scene.portal_at]


def way_to(content: Content, world: World, goals: Collection[Tile]) -> list[Tile]:
    """The player's walk to the nearest goal, around everyone and every other portal, if any."""
    player: Actor = world[PLAYER]
    scene = content.scenes[player.scene]
    avoid = {actor.tile for actor in actors_in(world, scene).values()}
    avoid.update(tile for tile in scene.portal_at if tile not in goals)
    return find_path(scene.map, player.tile, goals, avoid) or []


class Bot:
    """`look` gives the game as it is now. Run each command before asking for the next.

    Other commands may be run in between: the bot loses its way, and then finds it again.
    """

    def __init__(self, look: Callable[[], tuple[Content, World]], seed: int | str) -> None:
        self._look = look
        self._random = Random(seed)
        self._tried: Counter[str] = Counter()
        """How often each room, entity and choice was tried. The bot prefers the least."""

    def commands(self) -> Plan:
        """Endless."""
        while True:
            yield from self._come_to_rest()
            stuck = True
            if steps := self._steps():
                task, step = self._random.choice(steps)
                before = self._world[task_key(task.id)]
                yield from self._pursue(task, step)
                stuck = self._world[task_key(task.id)] == before
            for _ in range(_PATIENCE if stuck else self._random.randrange(2)):
                yield from self._come_to_rest()
                yield from self._pastime()
                yield self._pause(200, 900)

    @property
    def _content(self) -> Content:
        return self._look()[0]

    @property
    def _world(self) -> World:
        return self._look()[1]

    @property
    def _player(self) -> Actor:
        player: Actor = self._world[PLAYER]
        return player

    @property
    def _scene(self) -> Scene:
        return self._content.scenes[self._player.scene]

    def _steps(self) -> list[tuple[Task, Step]]:
        tasks, world = self._content.tasks.values(), self._world
        return [(task, step) for task in tasks if (step := current_step(world, task))]

    def _come_to_rest(self) -> Plan:
        if STEERING in self._world:
            yield do.Steer(0, 0)
        yield from self._land()
        yield from self._converse(None)

    def _pause(self, shortest: int, longest: int) -> Command:
        return do.Advance(self._random.randrange(shortest, longest, 50))

    def _least_tried(self, names: list[str]) -> int:
        index = min(range(len(names)), key=lambda i: (self._tried[names[i]], self._random.random()))
        self._tried[names[index]] += 1
        return index

    def _pursue(self, task: Task, step: Step) -> Plan:
        condition = step.condition
        where = dict(condition.where)
        if condition.collect and condition.items:
            seen = self._world[task_key(task.id)].seen
            if missing := [item.value for item in condition.items if item.value not in seen]:
                where[condition.collect] = self._random.choice(missing)
        if condition.event == "movement.completed":
            side = _SIDE_NAMED.get(where.get("direction", "")) or self._random.choice(SIDES)
            yield do.Move(*side)
            yield from self._land()
            return
        entity_id, goal = where.get("entityId"), where.get("sceneId", OFF_STAGE)
        if entity_id and (actor := self._world.get(actor_key(entity_id))):
            goal = actor.scene
        for _ in self._content.scenes:
            here = self._scene
            door = portal_towards(self._content, here.id, goal)
            if door:
                yield from self._enter(door)
            if self._scene.id == here.id:
                break
        if entity_id and self._scene.id == goal:
            yield from self._visit(entity_id, where.get("choiceId"))

    def _pastime(self) -> Plan:
        roll, scene = self._random.random(), self._scene
        doors = [entity for entity in scene.entities if entity.portal and self._is_open(entity)]
        talkers = [i for i in actors_in(self._world, scene) if i in self._content.interactions]
        if roll < 0.04:
            yield from self._blunder()
        elif roll < 0.06:
            if self._can_spare(HOUR_SECONDS):
                yield do.WaitUntil(self._world[CLOCK].story_time + self._random.randint(1, 10) * 60)
        elif roll < 0.07 and (tick := self._content.clock.real_seconds_per_tick):
            yield do.SetClockSpeed(min(tick * self._random.randint(1, 2), HOUR_SECONDS))
        elif roll < 0.2 or not (doors or talkers):
            yield from self._stroll()
        elif talkers and (roll < 0.65 or not doors):
            yield from self._visit(talkers[self._least_tried(talkers)], None)
        else:
            rooms = [f"scene {door.portal.scene}" for door in doors if door.portal]
            yield from self._enter(doors[self._least_tried(rooms)])

    def _is_open(self, door: Entity) -> bool:
        content = self._content
        return holds(content, self._world, content.interactions[door.id].choices[0].when)

    def _can_spare(self, seconds: int) -> bool:
        return bool(self._world[CLOCK].balance > 4 * seconds)

    def _stroll(self) -> Plan:
        yield do.Steer(*self._random.choice(SIDES), self._random.random() < 0.3 or None)
        for _ in range(self._random.randint(1, 6)):
            yield do.Advance(250)
        yield do.Steer(0, 0)
        yield from self._land()

    def _blunder(self) -> Plan:
        yield do.Move(*self._random.choice(SIDES))
        yield self._random.choice((do.Cancel(), do.Move(1, 0), do.CloseDialogue()))
        yield from self._land()

    def _land(self) -> Plan:
        if motion := self._player.motion:
            yield do.Advance(motion.end - self._world[TIME].ms)

    def _enter(self, door: Entity) -> Plan:
        yield from self._walk(door.tiles)

    def _walk(self, goals: Collection[Tile]) -> Plan:
        """Gives up if something gets in the way."""
        path = way_to(self._content, self._world, goals)
        sprint = (len(path) > 12 and self._random.random() < 0.4) or None
        x, y = self._player.tile
        for to_x, to_y in path:
            yield do.Move(to_x - x, to_y - y, sprint)
            world = self._world
            if (motion := world[PLAYER].motion) is None or motion.tile != (to_x, to_y):
                return
            yield do.Advance(motion.end - world[TIME].ms)
            x, y = to_x, to_y

    def _visit(self, entity_id: str, wanted: str | None) -> Plan:
        yield from self._walk(places_beside(self._content, self._world, entity_id))
        if in_reach(self._content, self._world, self._player, entity_id):
            yield do.Interact(entity_id)
            yield from self._converse(wanted)

    def _converse(self, wanted: str | None) -> Plan:
        for _ in range(_MOST_CHOICES):
            if self._world[DIALOGUE].entity is None:
                return
            yield self._pause(800, 2500)
            choice = self._pick(wanted)
            if choice is None:
                break
            hours = self._random.randint(1, 8) if choice.needs_hours else None
            yield do.Choose(choice.id, self._world[DIALOGUE].revision, hours)
        if self._world[DIALOGUE].entity is not None:
            yield do.CloseDialogue()

    def _pick(self, wanted: str | None) -> Choice | None:
        speaker = self._world[DIALOGUE].entity
        choices = offered(self._content, self._world)
        if not choices:
            return None
        goal = next(
            (c for c in self._content.interactions[speaker].choices if c.id == wanted), None
        )
        if goal in choices:
            return goal
        if (
            goal
            and goal.topic
            and (way := next((c for c in choices if c.opens == goal.topic), None))
        ):
            return way
        choices = [
            choice for choice in choices if self._can_spare(_cost(choice)) or not _cost(choice)
        ]
        if not choices or self._random.random() < 0.1:
            return None
        return choices[self._least_tried([f"{speaker} {choice.id}" for choice in choices])]


def _cost(choice: Choice) -> int:
    if choice.sleep:
        return choice.sleep.seconds or 8 * HOUR_SECONDS
    return sum(effect.seconds for effect in choice.effects if isinstance(effect, PayTime))
