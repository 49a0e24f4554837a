"""The player's body in a frame: the vitals, and the pose of someone resting or dead."""

from attrs import evolve

from domain.body import cells as body
from domain.body.cells import BODY, DEATH, FULL, Body, Death
from domain.body.gauges import level
from domain.body.language import Part
from domain.body.vitals import health
from domain.clock.cells import TIME
from domain.content import Content
from domain.world import World
from render.frame import Act, Figure, Vitals

_FALLING = (250.0, 650.0, 0.0)


def vitals(content: Content, world: World) -> Vitals | None:
    if content.survival is None:
        return None
    state: Body = world[BODY]
    now, most = health(content, world)
    return Vitals(
        health=now / body.POINT,
        most_health=most / body.POINT,
        needs={name: level(world, body.need_key(name)) / FULL for name in content.survival.needs},
        temperature=degrees(world, "chest"),
        ailments=tuple(case.id for case in state.cases),
        signs=state.signs,
    )


def degrees(world: World, part: Part) -> float:
    return level(world, body.WARMTH_KEYS[part]) / (10 * body.TENTH)


def posed(content: Content, world: World, hero: Figure) -> Figure:
    if content.survival is None:
        return hero
    death: Death | None = world.get(DEATH)
    if death:
        return evolve(hero, pose="lie", act=Act("die", world[TIME].ms - death.ms, _FALLING))
    return evolve(hero, pose="rest") if world[BODY].posture else hero
