"""From a world to the description of its frame. Pure, so a frame never depends on the last one."""

from domain.clock.cells import CLOCK, TIME, Clock
from domain.clock.rules import tick
from domain.content import Content
from domain.legal import within_reach
from domain.space.cells import OFF_STAGE, PLAYER, UNIT, Actor, actor_key
from domain.space.definitions import Entity, Scene
from domain.space.grid import actors_in
from domain.space.paths import portal_towards
from domain.story.cells import DIALOGUE, Dialogue, task_key
from domain.story.conditions import current_step, holds
from domain.story.definitions import Step
from domain.story.dialogue import line, offered
from domain.world import World
from render.frame import Conversation, Figure, Frame, Marker, Objective, Option


def project(content: Content, world: World) -> Frame:
    """The frame at the world's own time. `replay` supplies the worlds between two events."""
    now: int = world[TIME].ms
    player: Actor = world[PLAYER]
    dialogue: Dialogue = world[DIALOGUE]
    clock: Clock = world[CLOCK]
    scene = content.scenes[player.scene]
    tick_ms, tick_seconds, elapsed = tick(content, world)
    part_of_tick = elapsed * tick_seconds / tick_ms
    steps = [(task, step) for task in content.tasks.values() if (step := current_step(world, task))]
    markers = (_marker(content, world, scene, step) for _, step in steps)
    free = player.motion is None and dialogue.entity is None
    return Frame(
        scene=scene,
        time_ms=now,
        story_seconds=clock.story_time + part_of_tick,
        life_seconds=clock.balance - part_of_tick,
        player=figure(PLAYER, None, player, now, talking=dialogue.entity is not None),
        figures=tuple(
            figure(actor_key(id_), content.entities[id_], actor, now, id_ == dialogue.entity)
            for id_, actor in actors_in(world, scene).items()
        ),
        locked=frozenset(
            door.id
            for door in scene.portal_at.values()
            if not holds(content, world, content.interactions[door.id].choices[0].when)
        ),
        markers=tuple({marker.entity_id: marker for marker in markers if marker}.values()),
        in_reach=next(iter(within_reach(content, world)), None) if free else None,
        conversation=_conversation(content, world, dialogue),
        objectives=tuple(
            Objective(task.title, step.text, world[task_key(task.id)].count, step.condition.count)
            for task, step in steps
        ),
    )


def figure(key: str, entity: Entity | None, actor: Actor, now: int, talking: bool) -> Figure:
    x, y, speed = actor.x / UNIT, actor.y / UNIT, 0.0
    if motion := actor.motion:
        duration = motion.end - motion.start
        share = (now - motion.start) / duration
        x += (motion.x / UNIT - x) * share
        y += (motion.y / UNIT - y) * share
        speed = 1000 / duration
    return Figure(key, entity, x, y, actor.facing, speed, talking)


def _marker(content: Content, world: World, scene: Scene, step: Step) -> Marker | None:
    where = step.condition.where
    if entity_id := where.get("entityId"):
        actor: Actor | None = world.get(actor_key(entity_id))
        goal = actor.scene if actor else content.home[entity_id].id
        if goal == scene.id:
            return Marker(entity_id, step.marker or "!")
    else:
        goal = where.get("sceneId", OFF_STAGE)
    door = portal_towards(content, scene.id, goal) if goal != OFF_STAGE else None
    return Marker(door.id, "!") if door else None


def _conversation(content: Content, world: World, dialogue: Dialogue) -> Conversation | None:
    if dialogue.entity is None:
        return None
    return Conversation(
        speaker=content.entities[dialogue.entity].name,
        line=line(content, dialogue),
        options=tuple(Option(c.id, c.text, c.needs_hours) for c in offered(content, world)),
        revision=dialogue.revision,
    )
