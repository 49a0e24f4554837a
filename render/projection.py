"""From a world to the description of its frame. Pure, so a frame never depends on the last one."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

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
from render.fight.projection import fight, in_combat
from render.frame import (
    Conversation,
    Figure,
    Frame,
    Garment,
    Objective,
    Option,
    Pile,
    Setting,
)
from render.land.projection import afoot
from render.markers import marker
from render.missiles.projection import flight
from render.waypoints import waypoint

_PILES_SEEN = 40
"""Cells from the player."""


def project(content: Content, world: World) -> Frame:
    """The frame at the world's own time. `replay` supplies the worlds between two events."""
    now: int = world[TIME].ms
    player: Actor = world[PLAYER]
    dialogue: Dialogue = world[DIALOGUE]
    clock: Clock = world[CLOCK]
    scene = content.scenes[scene_on_show(content, world)]
    tick_ms, tick_seconds, elapsed = tick(content, world)
    part_of_tick = elapsed * tick_seconds / tick_ms
    steps = [(task, step) for task in content.tasks.values() if (step := current_step(world, task))]
    directed, here = world.get(CUTSCENE) is not None, scene.id == player.scene
    markers = (marker(content, world, scene, step) for _, step in steps if not directed)
    free = player.motion is None and dialogue.entity is None and not directed
    hero = figure(PLAYER, None, player, now, talking=dialogue.entity is not None)
    hero = afoot(content, world, hero)
    land = Terrain(content, world, scene) if scene.land else None
    hero = in_combat(content, world, posed(content, world, hero))
    goals = (
        waypoint(content, world, land, s, hero, now) for _, s in steps if land and not directed
    )
    actors = actors_in(world, scene)
    covers: dict[str, Cover] = {
        id_: cover
        for id_ in actors
        if content.entities[id_].seat and (cover := world.get(cover_key(id_)))
    }
    eating = {cover.guest for cover in covers.values() if cover.state == SERVED}
    figures = {
        id_: figure(actor_key(id_), content.entities[id_], actor, now, id_ == dialogue.entity)
        for id_, actor in actors.items()
    }
    if survey := scene.map.survey:
        for id_, one in figures.items():
            figures[id_] = evolve(one, z=survey.height(*actors[id_].at(now)) / UNIT)
    for id_, one in figures.items():
        if id_ in eating:
            figures[id_] = evolve(one, pose="eat")
        elif content.entities[id_].seat or id_ in content.waiter_of:
            figures[id_] = evolve(one, mute=id_ not in content.interactions)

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
        locked=frozenset(
            door.id
            for door in scene.portal_at.values()
            if not holds(content, world, content.interactions[door.id].choices[0].when)
        ),
        markers=tuple({one.entity_id: one for one in markers if one}.values()),
        in_reach=next(iter(within_reach(content, world)), None) if free else None,
        conversation=_conversation(content, world, dialogue),
        objectives=tuple(
            Objective(task.title, step.text, world[task_key(task.id)].count, step.condition.count)
            for task, step in steps
        ),
        settings=tuple(_setting(content, seat, cover) for seat, cover in covers.items()),
        piles=tuple(_piles(content, world, scene)),
        waypoints=tuple(filter(None, goals)),
        climate=weather,
        missiles=flight(content, world, scene.id),
        vitals=vitals(content, world),
        fight=fight(content, world, hero, here=here),
        running=_running(world, scene),
        aim=aim(content, world, locate),
        player_here=here,
        assets=content.assets,
        land=land,
        models=content.models,
    )


def figure(key: str, entity: Entity | None, actor: Actor, now: int, talking: bool) -> Figure:
    x, y, speed = actor.x / UNIT, actor.y / UNIT, 0.0
    if motion := actor.motion:
        duration = motion.end - motion.start
        share = (now - motion.start) / duration
        x += (motion.x / UNIT - x) * share
        y += (motion.y / UNIT - y) * share
        speed = math.hypot(motion.x - actor.x, motion.y - actor.y) / UNIT * 1000 / duration
    return Figure(key, entity, x, y, actor.facing, speed, talking, actor.pose)


def _worn(content: Content, world: World) -> tuple[Garment, ...]:
    items = (content.items[id_] for id_, _ in stacks_in(world, WORN).values())
    return tuple(Garment(item.wear, item.image, item.colour) for item in items if item.wear)


def _setting(content: Content, seat_id: str, cover: Cover) -> Setting:
    seat = content.entities[seat_id].seat
    assert seat is not None and seat.table is not None
    menu = content.services[content.waiter_of[seat.table]].menu
    dish = next((index for index, dish in enumerate(menu) if dish.id == cover.dish), 0)
    return Setting(seat.table, seat_id, cover.state, dish)


def _piles(content: Content, world: World, scene: Scene) -> Iterator[Pile]:
    counts: Counter[Tile] = Counter()
    for x, y, item_id, _ in piles_near(world, scene, world[PLAYER].tile, _PILES_SEEN):
        yield Pile((x, y), counts[x, y], content.items[item_id].colour)
        counts[x, y] += 1


def _running(world: World, scene: Scene) -> frozenset[str]:
    return frozenset(n for n in _switches(scene) if (var := world.get(var_key(n))) and var.value)


@lru_cache(maxsize=8)
def _switches(scene: Scene) -> list[str]:
    return [prop.runs_when for prop in (scene.look.props if scene.look else ()) if prop.runs_when]


def _conversation(content: Content, world: World, dialogue: Dialogue) -> Conversation | None:
    if dialogue.entity is None:
        return None
    return Conversation(
        speaker=content.entities[dialogue.entity].name,
        line=line(content, world),
        options=tuple(Option(c.id, c.text, c.needs_hours) for c in offered(content, world)),
        revision=dialogue.revision,
    )
