"""From a world to the description of its frame. Pure, so a frame never depends on the last one."""

import math
from collections import Counter
from typing import NamedTuple

from attrs import evolve

from domain.clock.cells import CLOCK, TIME, Clock
from domain.clock.rules import tick
from domain.content import Content
from domain.land.terrain import Terrain
from domain.legal import within_reach
from domain.people.cells import Cover, cover_key
from domain.people.service import SERVED
from domain.shapes import Tile
from domain.space.cells import PLAYER, UNIT, Actor, actor_key
from domain.space.definitions import Entity, Scene
from domain.space.grid import actors_in
from domain.story.cells import CUTSCENE, DIALOGUE, Dialogue, task_key, var_key
from domain.story.conditions import current_step, holds
from domain.story.dialogue import line, offered
from domain.things.cells import WORN
from domain.things.holdings import piles_near
from domain.things.slots import stacks_in
from domain.world import World
from render.body.vitals import posed, vitals
from render.climate import climate
from render.crowding import spread_out
from render.directing import aim, scene_on_show
from render.fight.projection import fight, in_combat, renamed
from render.frame import (
    Conversation,
    Figure,
    Frame,
    Garment,
    Marker,
    Objective,
    Option,
    Pile,
    Setting,
    Waypoint,
)
from render.land.projection import afoot
from render.markers import marker
from render.missiles.projection import flight
from render.recall import recalled
from render.waypoints import Goal, goal_of, waypoint

_PILES_SEEN = 40
"""Cells from the player."""


class _Story(NamedTuple):
    goals: tuple[Goal, ...]
    markers: tuple[Marker, ...]
    objectives: tuple[Objective, ...]
    locked: frozenset[str]
    running: frozenset[str]


class _Cast(NamedTuple):
    still: dict[str, Figure]
    """Everyone, where their motion starts."""
    moving: dict[str, Actor]
    settings: tuple[Setting, ...]


def project(content: Content, world: World) -> Frame:
    """The frame at the world's own time. `replay` supplies the worlds between two events."""
    now: int = world[TIME].ms
    player: Actor = world[PLAYER]
    dialogue: Dialogue = world[DIALOGUE]
    clock: Clock = world[CLOCK]
    scene = content.scenes[scene_on_show(content, world)]
    tick_ms, tick_seconds, elapsed = tick(content, world)
    part_of_tick = elapsed * tick_seconds / tick_ms
    directed, here = world.get(CUTSCENE) is not None, scene.id == player.scene
    story = _story(content, world, scene)
    free = player.motion is None and dialogue.entity is None and not directed
    hero = figure(PLAYER, None, player, now, talking=dialogue.entity is not None)
    hero = afoot(content, world, hero)
    land = Terrain(content, world, scene) if scene.land else None
    hero = in_combat(content, world, posed(content, world, hero))
    figures, settings = _figures(content, world, scene)

    def locate(entity_id: str | None) -> tuple[float, float]:
        found = figures.get(entity_id or "", hero)
        return found.x, found.y

    weather = climate(content, world, hero.z)
    return Frame(
        scene=scene,
        time_ms=now,
        story_seconds=clock.story_time + part_of_tick,
        life_seconds=clock.balance - part_of_tick,
        player=evolve(hero, worn=_worn(content, world)),
        figures=spread_out(list(figures.values()), hero if here else None),
        locked=story.locked,
        markers=story.markers,
        in_reach=next(iter(within_reach(content, world)), None) if free else None,
        conversation=_conversation(content, world, dialogue),
        objectives=story.objectives,
        settings=settings,
        piles=_piles(content, world, scene, player.tile),
        waypoints=_waypoints(content, world, land, story, hero),
        climate=weather,
        missiles=flight(content, world, scene.id),
        vitals=vitals(content, world),
        fight=fight(content, world, hero, here=here),
        running=story.running,
        aim=aim(content, world, locate),
        player_here=here,
        assets=content.assets,
        land=land,
        models=content.models,
    )


def reworded(content: Content, world: World, frame: Frame) -> Frame:
    """A world's frame in the words of another translation of its pack, without projecting it."""
    scene = content.scenes[frame.scene.id]
    story, hero = _story(content, world, scene), frame.player
    land = Terrain(content, world, scene) if scene.land else None
    figures, _ = _figures(content, world, scene)
    return evolve(
        frame,
        scene=scene,
        figures=spread_out(list(figures.values()), hero if frame.player_here else None),
        conversation=_conversation(content, world, world[DIALOGUE]),
        objectives=story.objectives,
        waypoints=_waypoints(content, world, land, story, hero),
        fight=frame.fight and renamed(content, world, frame.fight),
        land=land,
    )


@recalled
def _story(content: Content, world: World, scene: Scene) -> _Story:
    steps = [(task, step) for task in content.tasks.values() if (step := current_step(world, task))]
    sought = () if CUTSCENE in world else tuple(step for _, step in steps)
    markers = (marker(content, world, scene, step) for step in sought)
    land = Terrain(content, world, scene)
    switches = filter(None, (prop.runs_when for prop in (scene.look.props if scene.look else ())))
    return _Story(
        tuple(goal_of(content, world, land, step) for step in sought if scene.land),
        tuple({one.entity_id: one for one in markers if one}.values()),
        tuple(
            Objective(task.title, step.text, world[task_key(task.id)].count, step.condition.count)
            for task, step in steps
        ),
        frozenset(
            door.id
            for door in scene.portal_at.values()
            if not holds(content, world, content.interactions[door.id].choices[0].when)
        ),
        frozenset(name for name in switches if (var := world.get(var_key(name))) and var.value),
    )


def _waypoints(
    content: Content, world: World, land: Terrain | None, story: _Story, hero: Figure
) -> tuple[Waypoint, ...]:
    now = world[TIME].ms
    goals = (waypoint(content, world, land, goal, hero, now) for goal in story.goals if land)
    return tuple(filter(None, goals))


def _figures(
    content: Content, world: World, scene: Scene
) -> tuple[dict[str, Figure], tuple[Setting, ...]]:
    now, addressed = world[TIME].ms, world[DIALOGUE].entity
    still, moving, settings = _cast(content, world, scene, addressed)
    moved = {id_: _moved(still[id_], scene, actor, now) for id_, actor in moving.items()}
    return still | moved, settings


@recalled
def _cast(content: Content, world: World, scene: Scene, addressed: str | None) -> _Cast:
    actors = actors_in(world, scene)
    covers: dict[str, Cover] = {
        id_: cover
        for id_ in actors
        if content.entities[id_].seat and (cover := world.get(cover_key(id_)))
    }
    eating = {cover.guest for cover in covers.values() if cover.state == SERVED}
    still = {}
    for id_, actor in actors.items():
        entity, eats = content.entities[id_], id_ in eating
        furniture = not eats and bool(entity.seat or id_ in content.waiter_of)
        mute, pose = furniture and id_ not in content.interactions, "eat" if eats else actor.pose
        x, y, z = actor.x / UNIT, actor.y / UNIT, _height(scene, actor.x, actor.y)
        still[id_] = Figure(
            actor_key(id_), entity, x, y, actor.facing, 0.0, id_ == addressed, pose, (), mute, z
        )
    moving = {id_: actor for id_, actor in actors.items() if actor.motion}
    return _Cast(still, moving, tuple(_setting(content, *pair) for pair in covers.items()))


def _height(scene: Scene, x: int, y: int) -> float:
    return scene.map.survey.height(x, y) / UNIT if scene.map.survey else 0


def _moved(still: Figure, scene: Scene, actor: Actor, now: int) -> Figure:
    x, y, speed = _under_way(actor, now)
    return evolve(still, x=x, y=y, speed=speed, z=_height(scene, *actor.at(now)))


def _under_way(actor: Actor, now: int) -> tuple[float, float, float]:
    """Its place and its speed."""
    x, y, speed = actor.x / UNIT, actor.y / UNIT, 0.0
    if motion := actor.motion:
        duration = motion.end - motion.start
        share = (now - motion.start) / duration
        x += (motion.x / UNIT - x) * share
        y += (motion.y / UNIT - y) * share
        speed = math.hypot(motion.x - actor.x, motion.y - actor.y) / UNIT * 1000 / duration
    return x, y, speed


def figure(key: str, entity: Entity | None, actor: Actor, now: int, talking: bool) -> Figure:
    x, y, speed = _under_way(actor, now)
    return Figure(key, entity, x, y, actor.facing, speed, talking, actor.pose)


@recalled
def _worn(content: Content, world: World) -> tuple[Garment, ...]:
    items = (content.items[id_] for id_, _ in stacks_in(world, WORN).values())
    return tuple(Garment(item.wear, item.image, item.colour) for item in items if item.wear)


def _setting(content: Content, seat_id: str, cover: Cover) -> Setting:
    seat = content.entities[seat_id].seat
    assert seat is not None and seat.table is not None
    menu = content.services[content.waiter_of[seat.table]].menu
    dish = next((index for index, dish in enumerate(menu) if dish.id == cover.dish), 0)
    return Setting(seat.table, seat_id, cover.state, dish)


@recalled
def _piles(content: Content, world: World, scene: Scene, around: Tile) -> tuple[Pile, ...]:
    counts, piles = Counter[Tile](), []
    for x, y, item_id, _ in piles_near(world, scene, around, _PILES_SEEN):
        piles.append(Pile((x, y), counts[x, y], content.items[item_id].colour))
        counts[x, y] += 1
    return tuple(piles)


def _conversation(content: Content, world: World, dialogue: Dialogue) -> Conversation | None:
    if dialogue.entity is None:
        return None
    return Conversation(
        speaker=content.entities[dialogue.entity].name,
        line=line(content, world),
        options=tuple(Option(c.id, c.text, c.needs_hours) for c in offered(content, world)),
        revision=dialogue.revision,
    )
